// A search over a mesh's portals, outward from the goals. Toward one start it is A*; with none it is a field,
// from which everyone on a route takes a path. Its work is counted, and its state after so much work is a
// function of its arguments and the mesh alone. So it can be rationed, and saved as a number.
//
// Once all that leads to a goal has been found, the ground that is next nearest to one stands in for it, and
// so on. The first of those that a start leads to is as near as it can come.
#pragma once

#include "engine/navigation/goal_part.h"
#include "engine/navigation/sight.h"
#include "engine/state/journey.h"

namespace throng::engine {

// It must be the same in each call about one search.
struct Quest {
  std::span<const Goal> goals;
  std::span<const Vec3d> blocked{};  // the middles of portals that are not to be used
};

struct Outcome {
  throng_cause cause;
  std::uint32_t goal;
};

// A portal, as the walker has it.
struct Gate {
  Vec3d left, right;
  NavTile* tile = nullptr;  // with the polygon beyond it
  std::uint32_t polygon = 0;
};

class Search : public jobs::Boxed {
 public:
  // Work; about a second's.
  static constexpr std::uint64_t kMostWork = 1 << 24;

  void begin(const NavMesh& mesh, const Quest& quest, const std::optional<NavPlace>& start);
  // Until that much work has been done in all, or a little more. True if there is no more to do. With
  // `pauses`, it also stops when it has found all that leads to the goals themselves.
  bool advance(const Quest& quest, std::uint64_t until, bool pauses = false);

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] bool has_flooded_goals() const { return has_flooded_goals_; }
  // False once it has used something that has since changed, or was stopped by an exception.
  [[nodiscard]] bool is_current() const;
  [[nodiscard]] bool starts_at(const NavPlace& place) const {
    return start_ && start_->tile == place.tile && start_->polygon == place.polygon &&
           start_->point == place.point;
  }

  // Replaces the corners with those from a place, if it has got that far. They leave out the place itself.
  // `gates` is scratch.
  std::optional<Outcome> trace(const NavPlace& from, jobs::List<Gate>& gates, Corners& corners) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // A way on from a polygon, through one of its portals.
  struct Label {
    Sight sight;
    NavTile* tile;
    const Link* link;  // as the next polygon has it; null at a seed
    std::uint32_t polygon;
    std::uint32_t next;     // a label, or at a seed, that
    std::uint32_t sibling;  // the polygon's label that was settled before it
    float key;              // negative once it is settled
  };
  struct Seed {
    GoalPart part;
    Outcome outcome;
  };
  // A tile to look in for one goal. It leads on to others, away from the first.
  struct Lead {
    TileKey key;
    std::uint32_t goal;
    std::int8_t east, north;  // 0 for both ways
  };
  struct Candidate {
    NavTile* tile;
    std::uint32_t polygon, goal;
  };
  // An index in one of the lists. The order is total, so no heap can change it.
  struct Entry {
    static constexpr std::uint32_t kLead = 1U << 31;

    float key;
    std::uint32_t index;
    friend bool operator<(const Entry& a, const Entry& b) {
      return a.key > b.key || (a.key == b.key && a.index > b.index);
    }
  };
  struct Visit {
    const NavTile* tile;
    std::uint32_t changes, first_slot;
  };
  // For each polygon its last settled label and whether the flood has been there, and for each link its
  // label.
  struct Slots {
    std::uint32_t *last_label, *is_flooded, *label_through;
  };

  static void push(jobs::List<Entry>& heap, float key, std::size_t index);
  static Entry pop(jobs::List<Entry>& heap);

  Slots slots_of(NavTile& tile);
  [[nodiscard]] std::size_t place_of(const NavTile& tile) const;
  [[nodiscard]] std::uint32_t last_label_of(const NavTile& tile, std::uint32_t polygon) const;
  [[nodiscard]] Vec2f to_local(const Vec2d& point) const { return narrowed(point - origin_); }
  // Of a polygon, or a link to one. Hanging on an edge is a last resort.
  [[nodiscard]] float rate_of(const auto& polygon) const {
    constexpr float kRimRate = 1.5F;
    return mesh_->toll_of(polygon).cost * (polygon.is_rim ? kRimRate : 1);
  }
  [[nodiscard]] float estimate(const Vec2f& point) const { return start_ ? greed_ * length(point) : 0; }
  [[nodiscard]] bool is_blocked(const Quest& quest, const NavTile& tile, std::uint32_t polygon,
                                const Link& link, bool goes_out) const;
  [[nodiscard]] float shortfall(const Goal& goal, NavTile& tile, std::uint32_t polygon) const;

  void step(const Quest& quest);
  void settle(const Quest& quest, std::uint32_t index);
  void relax(std::uint32_t from, const Link& link, std::uint32_t& slot);
  void plant(NavTile& tile, std::uint32_t polygon, const Seed& seed, float cost);
  void add_lead(const Quest& quest, const Lead& lead);
  void follow_lead(const Quest& quest, Lead lead);
  void stand_in(const Candidate& candidate, const Quest& quest, throng_cause cause);
  void try_next_nearest(const Quest& quest);
  void flood(const Quest& quest);
  void settle_for_nearest(const Quest& quest, throng_cause cause);
  [[nodiscard]] throng_cause cause_of_shortfall() const {
    return has_ground_ ? THRONG_CAUSE_NO_WAY : THRONG_CAUSE_NO_GROUND;
  }

  const NavMesh* mesh_ = nullptr;
  std::uint64_t toll_stamp_ = 0;
  std::optional<NavPlace> start_;
  Vec2d origin_{};  // of its floats; the start, if there is one
  float greed_ = 1;
  std::uint64_t work_ = 0;
  bool is_whole_ = false, is_done_ = false, has_ground_ = false, has_met_area_ = false,
       has_flooded_goals_ = false, has_settled_ = false;

  jobs::List<Label> labels_;
  jobs::List<Seed> seeds_;
  jobs::List<Lead> leads_;
  jobs::List<Entry> open_;
  std::uint32_t first_of_flood_ = 0;  // the first label that leads to the latest seeds
  float best_cost_ = 0;               // from the start

  jobs::List<Candidate> candidates_;
  jobs::List<Entry> next_nearest_;  // candidates and leads, by their distance from a goal

  // Forward from the start, nearest to a goal first. It finds out soon if the start is on a small island.
  jobs::List<Entry> flood_;
  Entry nearest_flooded_{};
  std::uint32_t flood_goal_ = 0;
  std::uint64_t flood_due_ = 0;

  jobs::List<Visit> visits_;  // a hash table
  jobs::List<std::uint32_t> visited_;
  jobs::List<std::uint32_t> slots_;
};

}  // namespace throng::engine
