#include "engine/crowd/gatekeeper.h"

#include <algorithm>

#include "simd/backend.h"

namespace throng::engine {
namespace {

// With less room (cm) than this, a character is at the line.
constexpr double kAtGate = 1;

// How long (s) before it reaches a gate a character asks for a turn, so that an idle gate does not check it.
double notice_for(float seconds) { return max(2.0 * seconds, 0.05); }

Vec2<double> level_part(const Vec3f& vector) { return from_above(widen(vector)); }

// As a unit vector, or zero.
Vec2<double> way_wished(const Block& block, std::size_t row, const Constraints& constraints) {
  for (const Vec3f& way :
       {block.acceleration[row], block.request[row], block.velocity[row], Vec3f{constraints.push[row]}}) {
    if (flat(way) != Vec3f{}) return unit(level_part(way));
  }
  return {};
}

bool is_driven(const Block& block, std::size_t row) { return block.may_have_extras && block.extras[row]; }

// Whether its feet are level with the gate, or will be when it gets there.
bool is_on_storey(const Block& block, std::size_t row, const GateLine& line, const GateLine::Barrier& barrier,
                  float seconds) {
  const Vec3f normal = block.floor[row].normal;
  const double rise = normal.z > 0 ? -dot(level_part(normal), barrier.toward) * barrier.room / normal.z
                                   : double{block.velocity.z[row]} * seconds;
  const double above = block.feet.z[row] - line.floor_near(block.feet[row]);
  return above + min(rise, 0.0) < line.height && above + max(rise, 0.0) > -block.half_height[row];
}

// A plane is endless, so one who is about to pass an end gets a plane that runs beside its way.
GateLine::Barrier barrier_for(const GateLine& line, const Vec3d& feet, const Vec2<double>& heading,
                              double travel) {
  constexpr double kRounding = 1e-3;  // cm
  const auto allows = [&](const GateLine::Barrier& barrier) {
    return dot(barrier.toward, heading) * travel <= max(barrier.room, kRounding);
  };
  const GateLine::Barrier facing = line.barrier_facing(feet);
  if (allows(facing)) return facing;
  if (const GateLine::Barrier along = line.barrier_along(feet); allows(along)) return along;
  const GateLine::Barrier beside = line.barrier_beside(feet, heading);
  return beside.room > 0 ? beside : facing;
}

}  // namespace

void Gatekeeper::hold_back(const Block& block, const RowSet& active, const Column<float>& top_speed,
                           const Moment& moment, Constraints& constraints) {
  approaches_.clear();
  active.for_each([&](std::size_t row) {
    const Vec2<double> wish = way_wished(block, row, constraints);
    // One who cannot move must take no part, since a block of such skips this stage.
    if (length_squared(wish) == 0 && is_grounded(block.mode[row]) && !is_driven(block, row)) return;
    const Vec2<double> push = level_part(constraints.push[row]);
    const double travel = double{top_speed[row]} * moment.seconds + length(push);
    const std::size_t first = approaches_.size();
    find_approaches(block, static_cast<std::uint32_t>(row),
                    travel + top_speed[row] * notice_for(moment.seconds) + 2 * kAtGate, wish, moment);

    limits_.clear();
    for (const Approach& approach : std::span(approaches_).subspan(first)) {
      if (approach.has_turn) continue;
      const Vec2<double> velocity = level_part(block.velocity[row]);
      const auto [toward, room] = barrier_for(gates_.line(approach.gate), approach.start,
                                              length_squared(velocity) > 0 ? unit(velocity) : wish, travel);
      // A plane's room is counted from the end of the push, and a gate stops that too.
      limits_.push_back({from_above(narrow(toward.level())),
                         static_cast<float>(max(room, 0.0) - dot(toward, push)), Constraints::kNobody, 0});
    }
    if (!limits_.empty()) add_planes(row, block.count, constraints);
  });
}

void Gatekeeper::find_approaches(const Block& block, std::uint32_t row, double range,
                                 const Vec2<double>& wish, const Moment& moment) {
  const Vec3d feet = block.feet[row];
  const std::size_t first = approaches_.size();
  const auto across = static_cast<float>(range + GateLine::kMargin);
  const float rise = across / max(block.floor[row].normal.z > 0 ? block.floor[row].normal.z : 1.0F, kTiny);
  const Vec3f extent{across, across, rise + block.half_height[row]};
  const collision::Box box = collision::Box{narrow(feet) - extent, narrow(feet) + extent}.padded(1);
  gates_.for_each_near(box, [&](std::uint32_t gate) {
    const GateLine& line = gates_.line(gate);
    const GateLine::Barrier barrier = line.barrier_facing(feet);
    if (barrier.room > range || !is_on_storey(block, row, line, barrier, moment.seconds)) return;
    const GateQueue& queue = gates_.queue(gate);
    const bool has_turn = moment.replayed_at
                              ? queue.was_turn_of(block.id[row], *moment.replayed_at, gates_.now())
                              : queue.is_turn_of(block.id[row]);
    // Root motion gives no sign of its way beforehand.
    const bool may_press = length_squared(wish) == 0 && is_driven(block, row);
    approaches_.push_back({row, gate, feet, may_press ? barrier.toward : wish, barrier.room, has_turn});
  });
  std::ranges::sort(std::span(approaches_).subspan(first), {}, &Approach::gate);
}

// Puts the row's limits before its planes. Only those that it really has take up room, whatever its lanes.
void Gatekeeper::add_planes(std::size_t row, std::size_t rows, Constraints& constraints) {
  constexpr std::size_t kMost = std::extent_v<decltype(Constraints::planes)>;
  for (const Constraints::Plane& plane : std::span(constraints.planes, constraints.count[row])) {
    if (plane.room[row] != Constraints::kEndless)
      limits_.push_back({{plane.toward.x[row], plane.toward.y[row]}, plane.room[row], plane.other[row], 0});
  }
  // With too many, it keeps to a square that falls short of all but the nearest.
  if (limits_.size() > kMost) {
    constexpr float kHalfSidePerRoom = 0.7F;
    for (std::uint32_t order = 0; Limit & limit : limits_) limit.order = order++;
    std::ranges::sort(limits_, {}, [](const Limit& limit) { return std::pair(limit.room, limit.order); });
    limits_.resize(kMost);
    const float half_side = limits_[kMost - 4].room * kHalfSidePerRoom;
    Vec2<float> toward{1, 0};
    for (Limit& limit : std::span(limits_).last(4))
      limit = {toward = toward.to_the_right(), half_side, Constraints::kNobody, 0};
  }

  const auto put = [&](std::size_t at, std::size_t slot, const Limit& limit) {
    Constraints::Plane& plane = constraints.planes[slot];
    plane.toward.x[at] = limit.toward.x;
    plane.toward.y[at] = limit.toward.y;
    plane.room[at] = limit.room;
    plane.other[at] = limit.other;
  };
  // The count must stay the same throughout a group of lanes of any width.
  const std::size_t first = row - row % simd::kMaxLanes;
  const std::span counts(constraints.count + first, simd::kMaxLanes);
  if (first + counts.size() > rows) std::ranges::fill(counts.subspan(rows - first), 0);
  const std::size_t count = std::max<std::size_t>(std::ranges::max(counts), limits_.size());
  for (std::size_t slot = 0; slot < limits_.size(); ++slot) put(row, slot, limits_[slot]);
  constraints.count[row] = static_cast<std::uint16_t>(limits_.size());
  for (std::size_t at = first; at < first + counts.size(); ++at) {
    while (constraints.count[at] < count)
      put(at, constraints.count[at]++, {{1, 0}, Constraints::kEndless, Constraints::kNobody, 0});
  }
}

void Gatekeeper::end_move(Block& block, float seconds) {
  for (const Approach& approach : approaches_) {
    if (approach.has_turn) continue;
    block.feet.set(approach.row,
                   gates_.line(approach.gate).without_creep(approach.start, block.feet[approach.row]));
  }
  for (std::span<const Approach> rest = approaches_; !rest.empty();) {
    const auto end = std::ranges::upper_bound(rest, rest.front().row, {}, &Approach::row);
    bid_for(block, {rest.begin(), end}, seconds);
    rest = {end, rest.end()};
  }
  approaches_.clear();
}

// Where gates overlap, one character needs a turn at each. It takes them in order of number and keeps those
// that it has, so no two can each hold what the other waits for.
void Gatekeeper::bid_for(const Block& block, std::span<const Approach> approaches, float seconds) {
  using enum GateBid::Kind;
  const std::size_t row = approaches.front().row;
  const Vec3d feet = block.feet[row];
  const Vec2<double> velocity = level_part(block.velocity[row]);
  const std::size_t first = bids_.size();
  bool is_held = false;
  bool is_shut_out = false;
  for (const Approach& approach : approaches) {
    const GateLine& line = gates_.line(approach.gate);
    const auto [toward, room] = line.barrier_facing(feet);
    GateBid::Kind kind = kWithdrawn;
    if (approach.has_turn && line.is_crossed(approach.start, feet)) {
      kind = kCrossed;
    } else if (room < kAtGate && line.lies_ahead(feet, approach.wish)) {
      kind = is_held ? kWithdrawn : kAtLine;
      is_shut_out = is_shut_out || gates_.queue(approach.gate).rate == 0;
    } else if (room < dot(velocity, toward) * notice_for(seconds) && line.lies_ahead(feet, velocity)) {
      kind = kComing;
    }
    if (kind == kAtLine && !approach.has_turn) {
      is_held = true;
      for (GateBid& earlier : std::span(bids_).subspan(first))
        earlier.kind = earlier.kind == kAtLine ? kAtOtherGate : earlier.kind;
    }
    if (kind != kWithdrawn || !gates_.queue(approach.gate).tickets.empty())
      bids_.push_back({approach.gate, kind, block.id[row], static_cast<float>(room),
                       static_cast<float>((approach.room - room) / seconds)});
  }
  for (GateBid& bid : std::span(bids_).subspan(first)) {
    if (is_shut_out && bid.kind == kAtOtherGate) bid.kind = kWithdrawn;
  }
}

}  // namespace throng::engine
