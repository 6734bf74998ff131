// Marching squares, with exact crossings. Spans lie on a cell's border, so any that are joined have a convex
// hull.
#include <algorithm>
#include <bit>
#include <functional>

#include "engine/baking/patches.h"

namespace throng::engine::baking {
namespace {

constexpr int kCells = NavSize::kCells;
constexpr std::uint32_t kNone = Tile::Portal::kFirstSide - 1;
constexpr double kLeastArea = 1e-4;  // cm^2
constexpr Kind kOpen{0, false};

enum Side { kSouth, kEast, kNorth, kWest };

struct GridSpan : Span {
  std::uint32_t next;      // on the same side of a cell
  std::uint32_t patch[2];  // before the line, and beyond it
  bool is_whole;           // from corner to corner
};

// A span as one cell has it, anticlockwise.
struct Arc {
  GridSpan* span;
  int side;
  Vec3d from, to;
  std::size_t group;

  [[nodiscard]] std::uint32_t& patch() const { return span->patch[side == kSouth || side == kWest ? 1 : 0]; }
};

// Calls `visit(from, to)` for each row of set bits, of one for each cell along the tile.
template <class Visit>
void for_each_stretch(std::uint32_t bits, Visit visit) {
  while (bits != 0) {
    const int from = std::countr_zero(bits);
    visit(from, from + std::countr_one(bits >> from));
    bits &= bits + (1U << from);
  }
}

class Cutter {
 public:
  Cutter(const OpenGround& ground, Surveyor& surveyor, Prober& prober, const NavSize& size)
      : ground_(ground), surveyor_(surveyor), prober_(prober), cell_(size.cell) {}

  Patches cut() {
    first_.assign(std::size_t{2} * (kCells + 1) * kCells, kNone);
    spans_.reserve(first_.size());
    patches_.heights.reserve(first_.size());
    for (int line = 0; line <= kCells; ++line) {
      for (int axis = 0; axis < 2; ++axis) add_spans(axis, line);
    }
    for (row_ = 0; row_ < kCells; ++row_) cut_row();
    for (int line = 0; line <= kCells; ++line) {
      for (int axis = 0; axis < 2; ++axis) add_seams(axis, line);
    }
    return std::move(patches_);
  }

 private:
  std::uint32_t& first_on(int axis, int line, int cell) {
    const int side = (axis * (kCells + 1) + line) * kCells + cell;
    return first_[static_cast<std::size_t>(side)];
  }
  std::uint32_t first_on(int side) {
    return side % 2 == 0 ? first_on(0, row_ + side / 2, column_)
                         : first_on(1, column_ + (side == kEast ? 1 : 0), row_);
  }
  [[nodiscard]] bool is_same_floor(double a, double b) const {
    return abs(a - b) <= surveyor_.build().same_storey;
  }

  void add_span(int axis, int line, const Span& span) {
    const auto index = static_cast<std::uint32_t>(spans_.size());
    spans_.push_back({span,
                      std::exchange(first_on(axis, line, span.cell), index),
                      {kNone, kNone},
                      span.along.from == span.cell * cell_ && span.along.to == (span.cell + 1) * cell_});
  }

  // One for each storey, filed under the first cell. That of storey `n` has the index `first_on(...) - n`.
  void add_open_spans(int axis, int line, int from, int to) {
    const auto first = axis == 0 ? ground_.storeys_at(from, line) : ground_.storeys_at(line, from);
    const auto last = axis == 0 ? ground_.storeys_at(to, line) : ground_.storeys_at(line, to);
    for (auto i = static_cast<std::uint32_t>(first.size()); i-- > 0;)
      add_span(axis, line,
               {{from * cell_, to * cell_}, {first[i].z, last[i].z}, last[i].floor->slope, kOpen, i, from});
  }

  // Open cells are cut in strips, which need no spans within them, and only one where two of them meet.
  void add_spans(int axis, int line) {
    const std::uint32_t inner = ground_.inner_sides(axis, line);
    const std::uint32_t open = ground_.open_sides(axis, line);
    const Line along = axis == 0 ? Line{{0, line * cell_}, {1, 0}} : Line{{line * cell_, 0}, {0, 1}};
    for_each_stretch(~open, [&](int from, int to) {
      for (const Span& span : surveyor_.survey(along, from, to)) add_span(axis, line, span);
    });
    for_each_stretch(open & ~inner, [&](int from, int to) {
      for (int cell = from; cell < to; ++cell) add_open_spans(axis, line, cell, cell + 1);
    });
    if (axis == 0) for_each_stretch(inner, [&](int from, int to) { add_open_spans(axis, line, from, to); });
  }

  std::uint32_t add_patch(Kind kind) {
    const auto first = static_cast<std::uint32_t>(patches_.vertices.size());
    const std::uint32_t count = patches_.add_hull(points_);
    const Patch patch{first, count, kind, static_cast<std::uint32_t>(patches_.all.size())};
    if (count < 3 || area_of(patches_.outline_of(patch)) < kLeastArea) {
      patches_.vertices.resize(first);
      return kNone;
    }
    return patches_.all.emplace_back(patch).merged_into;
  }

  // From west to east, so that a strip can grow.
  void cut_row() {
    column_ = 0;
    const auto cut_cells_before = [&](int end) {
      for (; column_ < end; ++column_) {
        cut_whole_squares();
        cut_the_rest();
      }
    };
    for_each_stretch(ground_.open_cells(row_), [&](int from, int to) {
      cut_cells_before(from);
      for (std::uint32_t storey = 0; storey < ground_.storeys_at(from, row_).size(); ++storey)
        cut_strip(from, to, storey);
      column_ = to;
    });
    cut_cells_before(kCells);
  }

  // Of open cells, which are most of the ground.
  void cut_strip(int from, int to, std::uint32_t storey) {
    GridSpan& west = spans_[first_on(1, from, row_) - storey];
    const std::uint32_t patch = strip_beside(west.patch[0], kOpen, from, to);
    west.patch[1] = spans_[first_on(1, to, row_) - storey].patch[0] = patch;
    const auto at = [&](int column, int row) { return ground_.storeys_at(column, row)[storey]; };
    for (int i = from; i < to; ++i) {
      if (const std::uint32_t south = first_on(0, row_, i); south != kNone)
        spans_[south - storey].patch[1] = patch;
      if (const std::uint32_t north = first_on(0, row_ + 1, i); north != kNone)
        spans_[north - storey].patch[0] = patch;
      const std::array z{at(i, row_).z, at(i + 1, row_).z, at(i, row_ + 1).z, at(i + 1, row_ + 1).z};
      add_heights({patch, i, row_, 1, z, at(i + 1, row_).floor->slope});
    }
  }

  // Storeys that fill a cell, though something is near.
  void cut_whole_squares() {
    for (std::uint32_t at = first_on(kSouth); at != kNone; at = spans_[at].next) {
      GridSpan& south = spans_[at];
      if (!south.is_whole) continue;
      const auto match = [&](int side, const GridSpan* with, int end) -> GridSpan* {
        for (std::uint32_t i = first_on(side); with != nullptr && i != kNone; i = spans_[i].next) {
          GridSpan& span = spans_[i];
          if (span.is_whole && span.kind == south.kind && is_same_floor(span.z[0], with->z[end]))
            return &span;
        }
        return nullptr;
      };
      GridSpan* west = match(kWest, &south, 0);
      GridSpan* east = match(kEast, &south, 1);
      GridSpan* north = match(kNorth, west, 1);
      if (east == nullptr || north == nullptr || !is_same_floor(north->z[1], east->z[1])) continue;
      const std::uint32_t patch = strip_beside(west->patch[0], south.kind, column_, column_ + 1);
      south.patch[1] = west->patch[1] = east->patch[0] = north->patch[0] = patch;
      add_heights({patch, column_, row_, 1, {south.z[0], south.z[1], north->z[0], north->z[1]}, south.slope});
    }
  }

  // The patch for some whole cells of the row, which lengthens the strip to their west if there is one.
  std::uint32_t strip_beside(std::uint32_t before, Kind kind, int from, int to) {
    const Vec2d low{from * cell_, row_ * cell_};
    const Vec2d high{to * cell_, (row_ + 1) * cell_};
    if (before < strip_heights_.size() && strip_heights_[before] != kNone &&
        patches_.all[before].kind == kind) {
      Vec2d* corners = &patches_.vertices[patches_.all[before].first_vertex];
      corners[1].x = corners[2].x = high.x;
      return before;
    }
    const auto patch = static_cast<std::uint32_t>(patches_.all.size());
    patches_.all.push_back({static_cast<std::uint32_t>(patches_.vertices.size()), 4, kind, patch});
    patches_.vertices.insert(patches_.vertices.end(), {low, {high.x, low.y}, high, {low.x, high.y}});
    strip_heights_.resize(patch + 1, kNone);
    return patch;
  }

  void add_heights(const Heights& square) {
    std::uint32_t& last = strip_heights_[square.patch];
    const std::array level{square.z[0], square.z[0], square.z[0], square.z[0]};
    if (last != kNone && square.z == level && patches_.heights[last].z == level) {
      ++patches_.heights[last].columns;
      return;
    }
    last = static_cast<std::uint32_t>(patches_.heights.size());
    patches_.heights.push_back(square);
  }

  void gather_arcs() {
    arcs_.clear();
    for (int side = kSouth; side <= kWest; ++side) {
      const double line = (side % 2 == 0 ? row_ + side / 2 : column_ + (side == kEast ? 1 : 0)) * cell_;
      for (std::uint32_t at = first_on(side); at != kNone; at = spans_[at].next) {
        GridSpan& span = spans_[at];
        if (span.patch[side == kSouth || side == kWest ? 1 : 0] != kNone) continue;
        const auto point = [&](double t, double z) {
          return side % 2 == 0 ? Vec3d{t, line, z} : Vec3d{line, t, z};
        };
        Arc arc{&span, side, point(span.along.from, span.z[0]), point(span.along.to, span.z[1]),
                arcs_.size()};
        if (side >= kNorth) std::swap(arc.from, arc.to);
        arcs_.push_back(arc);
      }
    }
  }

  // A passage between two round corners may miss the line between the middles of its ends.
  bool is_way_between(const Arc& a, const Arc& b) {
    constexpr std::array<std::pair<double, double>, 5> kTries{
        {{0.5, 0.5}, {0.2, 0.8}, {0.8, 0.2}, {0.2, 0.2}, {0.8, 0.8}}};

    return std::ranges::any_of(kTries, [&](const auto& shares) {
      return prober_.joins(a.from + (a.to - a.from) * shares.first, b.from + (b.to - b.from) * shares.second);
    });
  }

  // By a cliff that crosses one of the cell's sides, or by a storey.
  [[nodiscard]] bool are_parted(std::size_t one, std::size_t other) const {
    for (const Arc& a : arcs_) {
      for (const Arc& b : arcs_) {
        if (a.group != one || b.group != other || a.side != b.side) continue;
        const bool is_first = a.span->along.from < b.span->along.from;
        if (abs(a.span->z[is_first ? 1 : 0] - b.span->z[is_first ? 0 : 1]) > surveyor_.build().step)
          return true;
      }
    }
    return false;
  }

  void group_arcs() {
    const auto join_where = [&](auto are_joined) {
      for (const Arc& a : arcs_) {
        for (const Arc& b : arcs_) {
          if (a.group == b.group || !are_joined(a, b)) continue;
          const auto [kept, lost] = std::minmax({a.group, b.group});
          for (Arc& arc : arcs_) arc.group = arc.group == lost ? kept : arc.group;
        }
      }
    };
    join_where([&](const Arc& a, const Arc& b) {
      if (a.side == b.side) return a.span->run == b.span->run;
      return a.to.x == b.from.x && a.to.y == b.from.y && is_same_floor(a.to.z, b.from.z);
    });
    // A knot of slivers can leave a cell hundreds of arcs, each dear to probe. What is not probed stays
    // apart.
    constexpr std::uint64_t kMostEffort = 1'000'000;
    const std::uint64_t last_effort = prober_.effort_of_joins() + kMostEffort;
    join_where([&](const Arc& a, const Arc& b) {
      return a.side < b.side && prober_.effort_of_joins() < last_effort &&
             abs(a.from.z - b.from.z) <= 2 * surveyor_.build().same_storey && !are_parted(a.group, b.group) &&
             is_way_between(a, b);
    });
  }

  void cut_the_rest() {
    gather_arcs();
    if (arcs_.size() < 2) return;
    group_arcs();
    const auto order = [](const Arc& arc) {
      const double along = arc.span->along.from;
      return std::tuple(arc.group, arc.side, arc.side >= kNorth ? -along : along, arc.span);
    };
    std::ranges::sort(arcs_, {}, order);
    for (auto first = arcs_.begin(), end = first; first != arcs_.end(); first = end) {
      end = std::find_if(first, arcs_.end(), [&](const Arc& arc) { return arc.group != first->group; });
      cut_ring({first, end});
    }
  }

  // Of the arcs that `is_part` picks, and the points that are already gathered.
  template <class IsPart>
  std::uint32_t patch_of(std::span<const Arc> ring, IsPart is_part) {
    Kind kind{0, true};
    for (const Arc& arc : ring) {
      if (!is_part(arc)) continue;
      points_.insert(points_.end(), {from_above(arc.from), from_above(arc.to)});
      kind = {std::max(kind.area, arc.span->kind.area), kind.is_rim && arc.span->kind.is_rim};
    }
    const std::uint32_t patch = add_patch(kind);
    points_.clear();
    if (patch == kNone) return kNone;
    Heights heights{patch, column_, row_, 1, {}, ring[0].span->slope};
    for (int corner = 0; corner < 4; ++corner)
      heights.z[static_cast<std::size_t>(corner)] =
          height_toward(ring, {(column_ + corner % 2) * cell_, (row_ + (corner < 2 ? 0 : 1)) * cell_});
    patches_.heights.push_back(heights);
    for (const Arc& arc : ring) arc.patch() = is_part(arc) ? patch : arc.patch();
    return patch;
  }

  static double height_toward(std::span<const Arc> ring, const Vec2d& corner) {
    std::pair nearest{HUGE_VAL, 0.0};
    for (const Arc& arc : ring) {
      for (const Vec3d& end : {arc.from, arc.to}) {
        const Vec2d way = corner - from_above(end);
        if (length_squared(way) < nearest.first)
          nearest = {length_squared(way), end.z + dot(arc.span->slope, way)};
      }
    }
    return nearest.second;
  }

  // The plainest kind takes the middle, and each row of other arcs a cap, beyond a chord.
  void cut_ring(std::span<Arc> ring) {
    // A cliff that ends in this cell is inside the hull, so paths had better keep out.
    const auto is_cliff = [&](const Arc& a, const Arc& b) {
      return a.side == b.side && a.span->run != b.span->run &&
             abs(a.to.z - b.from.z) > surveyor_.build().step / 2;
    };
    if (std::ranges::adjacent_find(ring, is_cliff) != ring.end()) {
      if (const std::uint32_t patch = patch_of(ring, [](const Arc& /*arc*/) { return true; }); patch != kNone)
        patches_.all[patch].kind.is_rim = true;
      return;
    }
    const Kind plainest =
        std::ranges::min(ring, {}, [](const Arc& arc) { return arc.span->kind; }).span->kind;
    const auto is_plain = [&](const Arc& arc) { return arc.span->kind == plainest; };
    const std::uint32_t middle = patch_of(ring, is_plain);
    if (middle == kNone) {
      // They lie on one side, and so take the kind of the rest.
      for (const Arc& arc : ring) {
        if (is_plain(arc)) points_.insert(points_.end(), {from_above(arc.from), from_above(arc.to)});
      }
      const std::uint32_t whole = patch_of(ring, std::not_fn(is_plain));
      for (const Arc& arc : ring) arc.patch() = whole;
      return;
    }
    std::rotate(ring.begin(), std::ranges::find_if(ring, is_plain), ring.end());
    for (auto first = ring.begin(); (first = std::find_if_not(first, ring.end(), is_plain)) != ring.end();) {
      const auto end = std::find_if(first, ring.end(), is_plain);
      const Seam chord{middle, kNone, from_above((end == ring.end() ? ring[0] : *end).from),
                       from_above(first[-1].to)};
      points_ = {chord.left, chord.right};
      const std::uint32_t cap =
          patch_of(ring, [&](const Arc& arc) { return &arc >= &*first && &arc <= &end[-1]; });
      if (cap != kNone) patches_.seams.emplace_back(chord).to = cap;
      for (; first != end; ++first) first->patch() = cap != kNone ? cap : middle;
    }
  }

  void add_seams(int axis, int line) {
    const std::size_t first_seam = patches_.seams.size();
    for (int cell = 0; cell < kCells; ++cell) {
      for (std::uint32_t at = first_on(axis, line, cell); at != kNone; at = spans_[at].next) {
        const GridSpan& span = spans_[at];
        const std::uint32_t before =
            line == 0 ? Tile::Portal::kFirstSide + (axis == 0 ? kSouth : kWest) : span.patch[0];
        const std::uint32_t beyond =
            line == kCells ? Tile::Portal::kFirstSide + (axis == 0 ? kNorth : kEast) : span.patch[1];
        if (before == beyond || before == kNone || beyond == kNone) continue;
        const auto point = [&](double t) {
          return axis == 0 ? Vec2d{t, line * cell_} : Vec2d{line * cell_, t};
        };
        const Seam seam{axis == 0 ? before : beyond, axis == 0 ? beyond : before, point(span.along.from),
                        point(span.along.to)};
        const auto recent = std::span(patches_.seams).subspan(first_seam);
        const auto goes_on = std::find_if(recent.rbegin(), recent.rend(), [&](const Seam& other) {
          return other.from == seam.from && other.to == seam.to &&
                 length_squared(other.right - seam.left) == 0;
        });
        if (goes_on != recent.rend()) {
          goes_on->right = seam.right;
        } else {
          patches_.seams.push_back(seam);
        }
      }
    }
  }

  const OpenGround& ground_;
  Surveyor& surveyor_;
  Prober& prober_;
  double cell_;
  int column_ = 0, row_ = 0;
  jobs::List<GridSpan> spans_;
  jobs::List<std::uint32_t> first_;          // span, on each side of a cell
  jobs::List<std::uint32_t> strip_heights_;  // for a patch of whole squares, the last of its heights
  jobs::List<Arc> arcs_;
  jobs::List<Vec2d> points_;
  Patches patches_;
};

}  // namespace

Patches cut_patches(const OpenGround& ground, Surveyor& surveyor, Prober& prober, const NavSize& size) {
  return Cutter(ground, surveyor, prober, size).cut();
}

}  // namespace throng::engine::baking
