#include "engine/world/block_stepper.h"

#include <cstring>

#include "engine/steering/arrivals.h"
#include "engine/steering/feelers.h"

namespace throng::engine {
namespace {

// One who takes its turn after the bodies have moved began this tick then.
void remember_poses(Block& block, bool takes_turn) {
  if (takes_turn && block.ride) {
    for (std::size_t row = 0; row < block.count; ++row) {
      if (block.ride->is_behind[row] != 0) continue;
      block.previous_feet.set(row, block.feet[row]);
      block.previous_yaw[row] = block.yaw[row];
    }
    return;
  }
  const auto copy = [&](const FieldFacts& /*facts*/, auto& to, const auto& from) {
    std::copy_n(from, block.count, to);
  };
  for_each_column(copy, {}, block.previous_feet, block.feet);
  for_each_column(copy, {}, block.previous_yaw, block.yaw);
}

void forget_requests(Block& block) {
  if (!anyone(block.count, [&](std::size_t row) { return block.request_kind[row]; })) return;
  block.request = {};
  std::ranges::fill(block.request_kind, Request::kNone);
}

void note_places(const Block& block, std::span<const CharacterRef> homes, Reach& reach) {
  const auto first = static_cast<std::uint32_t>(homes.empty() ? block.number * kBlockRows : 0);
  for (std::uint32_t row = 0; row < kBlockRows; ++row) reach.place[row] = first + row;
  for (std::size_t row = 0; row < homes.size(); ++row) reach.place[row] = homes[row].place();
}

void leave_unconstrained(Constraints& constraints) {
  std::ranges::fill(constraints.count, 0);
  constraints.push = {};
  constraints.pushed = constraints.climb_limited = {};
  constraints.strangers = {};
}

// One who gets up from being a ragdoll has no row until this tick is over.
void blind_those_getting_up(const Block& block, Reach& reach) {
  const Column<float>& gets_up = block.locomotion->takes_snapshot;
  if (!anyone(block.count, [&](std::size_t row) { return gets_up[row] > 0; })) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    if (gets_up[row] > 0 && block.has_locomotion[row] != 0) reach.contact[row] = reach.sight[row] = kNoReach;
  }
}

// What is published of a block, beside places and velocities, and may change while it rests.
class Postures {
 public:
  explicit Postures(const Block& block) {
    for_each(*this, block, [&](auto* kept, const auto* now) { std::copy_n(now, block.count, kept); });
  }

  [[nodiscard]] bool are_still_in(const Block& block) const {
    static constexpr Column3<float> kNoVelocity{};
    bool is_same = true;
    const auto compare = [&](const auto* a, const auto* b) {
      is_same = is_same && std::memcmp(a, b, block.count * sizeof *a) == 0;
    };
    const auto compare_columns = [&](const FieldFacts& /*facts*/, const auto& a, const auto& b) {
      compare(a, b);
    };
    for_each_column(compare_columns, {}, block.feet, block.previous_feet);
    for_each_column(compare_columns, {}, block.velocity, kNoVelocity);
    for_each(*this, block, compare);
    return is_same;
  }

 private:
  static void for_each(auto& self, const Block& block, auto visit) {
    visit(self.half_height_, block.half_height);
    visit(self.mode_, block.mode);
    visit(self.placement_, block.placement);
    if (!block.steering) return;
    visit(self.claim_, block.steering->claim);
    visit(self.mob_, block.steering->mob);
    visit(self.wish_.x, block.steering->wish.x);
    visit(self.wish_.y, block.steering->wish.y);
  }

  Column<float> half_height_, claim_, mob_;
  Column<Mode> mode_;
  Column<Placement> placement_;
  Column2 wish_;
};

// What the rest of this block's tick reads, and the start of the next one's.
simd::Prefetcher upcoming(const Block& block, const Block* next, Crowd& crowd) {
  simd::Prefetcher prefetcher;
  prefetcher.add(block.free_region, block.count);
  prefetcher.add(block.locomotion.get());
  prefetcher.add(block.foot_ik.get());
  if (next == nullptr) return prefetcher;
  prefetcher.add(next, &next->floor);
  prefetcher.add(&next->profile);
  prefetcher.add(&next->handle);
  if (next->steering) prefetcher.add(next->steering.get(), &next->steering->journey);
  prefetcher.add(&crowd.lists_of(next->number));
  prefetcher.add(crowd.outlines() + next->number * kBlockRows, kBlockRows);
  prefetcher.add(crowd.rows() + next->number * kBlockRows, kBlockRows);
  return prefetcher;
}

}  // namespace

BlockStepper::BlockStepper(const Surroundings& surroundings, const Characters& characters, Crowd& crowd,
                           const Gates& gates, const Navigator& navigator, Planner& planner,
                           simd::Backend backend)
    : workspace_{Probes(collision::Sweeper(surroundings.scenery(), backend)), &surroundings, &characters},
      crowd_(crowd),
      gates_(gates),
      navigator_(navigator),
      planner_(planner),
      steering_(steering_kernels(backend)),
      wayfinder_(navigator, planner, steering_),
      movement_(workspace_, navigator, backend),
      animator_(workspace_, backend) {}

void BlockStepper::prepare() {
  if ((crowd_.is_used() || !gates_.empty()) && !scratch_) scratch_ = std::make_unique<CrowdScratch>(crowd_);
}

void BlockStepper::step(Block& block, const Tick& tick) {
  KeptLists* lists = crowd_.is_used() && tick.homes.empty() ? &crowd_.lists_of(block.number) : nullptr;
  if (lists == nullptr) return run_stages(block, tick);
  const std::uint32_t still_ticks = std::exchange(lists->still_ticks, 0);
  if (!lists->rests) return run_stages(block, tick);
  const Postures before(block);
  run_stages(block, tick);
  if (lists->rests && before.are_still_in(block)) lists->still_ticks = std::min(still_ticks + 1, 2U);
}

void BlockStepper::run_stages(Block& block, const Tick& tick) {
  struct Ending {
    const Movement& movement;
    ~Ending() { movement.end(); }
  } const ending{movement_};
  const bool follows_level = (tick.halves & Tick::kFollowLevel) != 0;
  const bool moves = (tick.halves & Tick::kOwnMove) != 0;
  workspace_.reports = tick.reports;
  workspace_.seconds = tick.seconds;
  block.note_profiles();
  movement_.begin(block);
  if (follows_level) remember_poses(block, !tick.homes.empty());
  if (moves) animator_.begin_tick(block);
  if (follows_level) movement_.follow_level(block);
  movement_.settle(block);
  if (!moves && workspace_.surroundings->moving().any_moves())
    std::fill_n(block.ride->is_behind, block.count, 1);
  if (tick.seconds < kLeastTime || !moves) return;

  movement_.take_commands(block);
  Intent intent{block.acceleration, workspace_.tick.analog, block.request, block.request_kind};
  if (block.steering) wayfinder_.head_for_goals(block, tick.seconds, intent, tick.reports);
  animator_.before_moving(block);
  const Constraints* constraints = constrain(block, tick, intent);
  const OwnMoves& made = movement_.move(block, constraints, intent.keeps_off_ledges);
  gatekeeper_.end_move(block, tick.seconds);
  if (block.steering) {
    const RowSet due = steering_.remember_moves(block, made, tick.seconds, *block.steering);
    wayfinder_.note_hindrances(block, made, *block.steering);
    feel_for_walls(block, due, workspace_.probes.sweeper(), block.asker, *block.steering);
  }
  animator_.end_tick(block);
  const bool has_arrivals = block.steering && note_arrivals(navigator_, planner_.time_fields(), block,
                                                            *block.steering, tick.reports, leavers_);
  // Whoever has arrived makes way for others, although its row may be the same.
  if (has_arrivals && crowd_.is_used() && tick.homes.empty()) crowd_.lists_of(block.number).rests = false;
  forget_requests(block);
}

// Null if nothing can hold anyone back.
const Constraints* BlockStepper::constrain(Block& block, const Tick& tick, Intent& intent) {
  Constraints* constraints = crowd_.is_used() ? meet_others(block, tick, intent) : nullptr;
  if (gates_.empty()) return constraints;
  if (!crowd_.is_used()) {
    movement_.bound_travel(block, scratch_->reach);
    if (scratch_->reach.is_idle) return nullptr;
    constraints = &scratch_->constraints;
    leave_unconstrained(*constraints);
  }
  if (constraints != nullptr) {
    gatekeeper_.hold_back(block, scratch_->reach.active, movement_.top_speeds(),
                          {tick.seconds, tick.replayed_at}, *constraints);
  }
  return constraints;
}

// Neighbours, the rest of Intent, and Constraints. They would do what they did in the last tick, which was
// nothing, if the block rested then and nobody near has stirred.
Constraints* BlockStepper::meet_others(Block& block, const Tick& tick, Intent& intent) {
  auto& [search, reach, borrowed_lists, neighbours, constraints] = *scratch_;
  KeptLists& lists = tick.homes.empty() ? crowd_.lists_of(block.number) : borrowed_lists;
  if (!tick.homes.empty()) lists.outdate_all();
  note_places(block, tick.homes, reach);
  movement_.bound_travel(block, reach);
  if (block.steering) steering_.choose_sights(block, tick.seconds, reach);
  if (block.locomotion) blind_those_getting_up(block, reach);
  reach.paces = crowd_.paces();
  reach.fastest_pace = crowd_.fastest_pace();
  reach.seconds = tick.seconds;
  // A new mesh may move one who stands on it.
  if (std::exchange(lists.mesh_revision, navigator_.revision()) != navigator_.revision())
    reach.is_idle = reach.is_idle && !movement_.has_nav_walkers();
  const bool has_new_lists = search.renew(reach, block.count, lists);

  if (lists.rests && reach.is_idle && !has_new_lists && lists.resting == reach.active &&
      !crowd_.are_stirred(lists.adjacent_blocks(block.number)))
    return nullptr;

  simd::Prefetcher prefetcher = upcoming(block, tick.next, crowd_);
  search.find(reach, block.count, lists, neighbours, prefetcher);
  const bool is_steering =
      block.steering && steering_.steer(block, {crowd_.rows(), reach, neighbours, prefetcher}, tick.seconds,
                                        *block.steering, intent);
  build_constraints(crowd_.kernels(), crowd_.rows(), reach, neighbours, block.count, tick.seconds,
                    block.buried_time, constraints);
  constraints.strangers = {&crowd_, &reach, &neighbours};

  lists.rests = crowd_.has_shortcuts() && reach.is_idle && !is_steering && constraints.pushed.empty();
  lists.resting = reach.active;
  return &constraints;
}

}  // namespace throng::engine
