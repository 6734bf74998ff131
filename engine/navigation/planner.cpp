#include "engine/navigation/planner.h"

#include <algorithm>
#include <utility>

#include "engine/state/row_set.h"
#include "simd/splitmix.h"

namespace throng::engine {
namespace {

// Work in a sixtieth of a second. A character's share takes about as long as the rest of its tick.
constexpr double kLeastBudget = 8192;
constexpr double kBudgetPerCharacter = 3.5;
constexpr std::uint64_t kReviewShare = 16;  // those who have a path get this many times less

// Most trips are short, so many begin with a little. More begin only while those under way get a full turn.
constexpr std::uint64_t kFirstTurn = 128;
constexpr std::uint64_t kFullTurn = 512;
constexpr std::uint64_t kMostStarved = 32;  // but long searches leave them this part of the budget

// A field is worth its memory for this many, and grows no more than their own searches might.
constexpr std::uint64_t kLeastFollowers = 32;
constexpr std::uint64_t kFieldWorkPerFollower = 1024;

constexpr std::size_t kMostKeptAside = 256;

std::uint64_t budget_of(std::size_t characters, double seconds) {
  return static_cast<std::uint64_t>((kLeastBudget + kBudgetPerCharacter * static_cast<double>(characters)) *
                                    max(60 * seconds, 0.25));
}

bool is_due(const Block& block, std::size_t row) {
  const Steering& steering = *block.steering;
  return steering.planning[row] != 0 && steering.start_delay[row] <= kLeastTime &&
         finds_way_in(block.mode[row]) && steering.has_goal(row);
}

bool has_routes(const Characters& characters) {
  for (std::size_t i = 0; i < characters.block_count(); ++i) {
    const Block& block = characters.block(i);
    if (anyone(block.count, [&](std::size_t row) { return block.steering->route[row] != 0; })) return true;
  }
  return false;
}

std::size_t queue_of(std::uint8_t planning) { return (planning & kIsUrgent) != 0 ? 1 : 0; }

void join(auto& queues, std::uint8_t planning) {
  auto& queue = queues[queue_of(planning)];
  ++((planning & kIsSearching) != 0 ? queue.searching : queue.waiting);
}

void add_queues(auto& queues, const auto& more) {
  for (std::size_t i = 0; i < queues.size(); ++i) {
    queues[i].waiting += more[i].waiting;
    queues[i].searching += more[i].searching;
  }
}

}  // namespace

void Planner::count(const Block& block, std::size_t row) {
  const Steering& steering = *block.steering;
  if (!is_due(block, row)) return;
  join(queues_, steering.planning[row]);
  const std::uint32_t route = steering.route[row];
  is_route_asked_ = is_route_asked_ || route != 0;
  if ((steering.planning[row] & kIsUrgent) == 0) return;
  const Vec3d feet = block.feet[row];
  const Vec3d goal = route == 0 ? steering.destination[row] : feet;
  Extent& extent = extents_[navigator_.mesh_number(*block.profile[row])];
  const collision::BoxOf<double> trip{min(feet, goal), max(feet, goal)};
  extent.box = extent.trips++ == 0 ? trip : extent.box.with(trip);
}

// Neighbours in a block mostly share a tally.
void Planner::count_follower(const Block& block, std::size_t row) {
  const std::uint32_t route = block.steering->route[row];
  if (route == 0) return;
  if (route != counted_.route || block.profile[row] != counted_.profile) {
    const std::uint32_t mesh = navigator_.mesh_number(*block.profile[row]);
    std::uint32_t& last = last_tally_[(route - 1) * navigator_.mesh_count() + mesh];
    if (last >= tallies_.size() || tallies_[last].route != route || tallies_[last].mesh != mesh) {
      last = static_cast<std::uint32_t>(tallies_.size());
      tallies_.push_back({route, mesh, 0, {}});
    }
    counted_ = {route, block.profile[row], &tallies_[last]};
  }
  ++counted_.tally->followers;
  if (is_due(block, row)) join(counted_.tally->queues, block.steering->planning[row]);
}

// Trips that are thick on the ground will touch most of it. Baking it now, on every thread, keeps later ticks
// even.
void Planner::bake_ahead(jobs::Scheduler& scheduler) {
  constexpr std::uint64_t kLeastTrips = 64;
  for (std::uint32_t number = 0; number < extents_.size(); ++number) {
    Extent& extent = extents_[number];
    const NavMesh& mesh = navigator_.mesh(number);
    if (extent.trips < kLeastTrips || extent.baked.contains(extent.box)) continue;
    const collision::BoxOf<double> box = extent.box.padded(mesh.size().tile_width());
    const Vec3d tiles = (box.high - box.low) * (1 / mesh.size().tile_width());
    if ((tiles.x + 1) * (tiles.y + 1) > min(2.0 * static_cast<double>(extent.trips), THRONG_MAX_TILES / 2.0))
      continue;
    navigator_.bake(mesh, box, scheduler);
    extent.baked = box;
  }
}

std::size_t Planner::place_of_field(std::uint32_t route, std::uint32_t mesh) const {
  return static_cast<std::size_t>(
      std::ranges::lower_bound(fields_, std::pair(route, mesh), {},
                               [](const Field& field) { return field.state.key(); }) -
      fields_.begin());
}

// Leaves the tallies of those that are asked for.
void Planner::choose_fields(bool is_everyone) {
  std::erase_if(tallies_, [&](const Tally& tally) {
    const auto at = fields_.begin() + static_cast<std::ptrdiff_t>(place_of_field(tally.route, tally.mesh));
    const bool is_asked = !tally.queues[0].empty() || !tally.queues[1].empty();
    if (at != fields_.end() && at->state.key() == std::pair(tally.route, tally.mesh)) {
      at->has_followers = true;
      return !is_asked;
    }
    if (!is_asked || tally.followers < kLeastFollowers || navigator_.route(tally.route).has_quarry())
      return true;
    fields_.insert(at, {{tally.route, tally.mesh, 0, 0}, nullptr, false, true});
    return false;
  });
  if (is_everyone) std::erase_if(fields_, [](const Field& field) { return !field.has_followers; });
}

void Planner::grow_fields(std::uint64_t budget, jobs::Scheduler& scheduler) {
  scheduler.for_each(tallies_.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const auto& [route, mesh, followers, queues] = tallies_[i];
    Field& field = fields_[place_of_field(route, mesh)];
    const Quest quest{navigator_.route(route).goals};
    const std::uint64_t stamp = navigator_.stamp() + navigator_.route(route).stamp;
    if (!field.search) field.search = std::make_unique<Search>();
    Search& search = *field.search;
    // Other workers read the field's key meanwhile.
    const bool is_new = std::exchange(field.state.stamp, stamp) != stamp;
    if (is_new) field.state.work = 0;
    if (is_new || !search.is_current() || search.work() != field.state.work)
      search.begin(navigator_.mesh(mesh), quest, std::nullopt);
    search.advance(quest, field.state.work);
    std::uint64_t growth = budget / tallies_.size() / (queues[1].empty() ? kReviewShare : 1);
    // Only those whom it has failed need it to go on to the ground that leads to no goal.
    if (search.has_flooded_goals())
      growth = std::min(growth, kFullTurn * (queues[0].searching + queues[1].searching));
    search.advance(quest, std::min(search.work() + growth, followers * kFieldWorkPerFollower), true);
    field.state.work = search.work();
    field.is_asked = true;
  });
}

void Planner::survey_crowd(const Population& everyone, bool is_everyone, double seconds,
                           jobs::Scheduler& scheduler) {
  parties_.clear();
  jumps_.clear();
  if (!is_everyone) return;
  time_fields_.advance(everyone, seconds, scheduler);
  parties_.count(everyone.own);
  jumps_.count(everyone.own);
}

// One round tells all whether the others are needed.
void Planner::pool_counts(jobs::Peers& peers, bool& has_followers) {
  struct Counts {
    Queues queues;
    bool is_route_asked, has_followers, has_parties, has_jumps;
  };
  bool has_parties = false, has_jumps = false;
  const Counts own{std::exchange(queues_, {}), is_route_asked_, has_followers, !parties_.empty(),
                   !jumps_.empty()};
  for (const Counts& more : peers.poll(own)) {
    add_queues(queues_, more.queues);
    is_route_asked_ = is_route_asked_ || more.is_route_asked;
    has_followers = has_followers || more.has_followers;
    has_parties = has_parties || more.has_parties;
    has_jumps = has_jumps || more.has_jumps;
  }
  if (has_parties) parties_.pool(peers);
  if (has_jumps) jumps_.pool(peers);
}

void Planner::pool_tallies(jobs::Peers& peers) {
  peers.pool(tallies_);
  const auto key = [](const Tally& tally) { return std::pair(tally.route, tally.mesh); };
  std::ranges::sort(tallies_, {}, key);
  for (std::size_t i = tallies_.size(); i-- > 1;) {
    if (key(tallies_[i]) != key(tallies_[i - 1])) continue;
    tallies_[i - 1].followers += std::exchange(tallies_[i].followers, 0);
    add_queues(tallies_[i - 1].queues, tallies_[i].queues);
  }
  std::erase_if(tallies_, [](const Tally& tally) { return tally.followers == 0; });
}

void Planner::begin_step(const Population& everyone, Some some, double seconds, jobs::Scheduler& scheduler) {
  const Characters& characters = everyone.own;
  if (everyone.size == 0 || !characters.tables().steering || seconds < kLeastTime) return;
  const auto for_each_row = [&](auto is_of_interest, auto visit) {
    for (const CharacterRef& ref : some.value_or(std::span<const CharacterRef>{})) visit(*ref.block, ref.row);
    for (std::size_t i = 0; !some && i < characters.block_count(); ++i) {
      const Block& block = characters.block(i);
      if (!anyone(block.count, [&](std::size_t row) { return is_of_interest(*block.steering, row); }))
        continue;
      for (std::size_t row = 0; row < block.count; ++row) visit(block, row);
    }
  };
  queues_ = {};
  is_route_asked_ = false;
  extents_.resize(navigator_.mesh_count());
  for (Extent& extent : extents_) extent.trips = 0;
  for_each_row([](const Steering& steering, std::size_t row) { return steering.planning[row]; },
               [&](const Block& block, std::size_t row) { count(block, row); });
  bake_ahead(scheduler);

  const std::size_t stepped = some ? some->size() : everyone.size;
  const bool is_everyone = stepped == everyone.size;
  survey_crowd(everyone, is_everyone, seconds, scheduler);
  bool has_followers = fields_.empty() || !is_everyone || has_routes(characters);
  if (!everyone.peers.is_alone()) pool_counts(everyone.peers, has_followers);
  round_ += !queues_[0].empty() || !queues_[1].empty() ? 1U : 0U;
  const std::uint64_t budget = budget_of(stepped, seconds);
  for (Field& field : fields_) field.is_asked = field.has_followers = false;
  // A field with no followers left goes at the next count.
  if (is_route_asked_ || !has_followers) {
    tallies_.clear();
    counted_ = {};
    last_tally_.resize(navigator_.route_count() * navigator_.mesh_count());
    for_each_row([](const Steering& steering, std::size_t row) { return steering.route[row] != 0 ? 1 : 0; },
                 [&](const Block& block, std::size_t row) { count_follower(block, row); });
    if (!everyone.peers.is_alone()) pool_tallies(everyone.peers);
    choose_fields(is_everyone);
    grow_fields(budget / 2, scheduler);
  }
  for (std::size_t i = 0; i < rations_.size(); ++i) {
    const auto [waiting, searching] = queues_[i];
    const std::uint64_t work = i == 0 ? budget / kReviewShare : budget;
    const std::uint64_t spare = std::max(work - std::min(work, searching * kFullTurn), work / kMostStarved);
    const std::uint64_t beginning = std::min(waiting, std::max<std::uint64_t>(spare / kFirstTurn, 1));
    rations_[i] = {waiting == 0 ? 1 : static_cast<double>(beginning) / static_cast<double>(waiting),
                   work / std::max<std::uint64_t>(searching + beginning, 1) + 1};
  }
  // A server that steps its clients in turn must not lose their searches in between.
  if (!is_everyone && kept_.size() < kMostKeptAside) return;
  kept_before_.clear();
  kept_before_.swap(kept_);
}

void Planner::begin_replay(double seconds) {
  parties_.clear();
  jumps_.clear();
  for (Field& field : fields_) field.is_asked = false;
  rations_ = {{{1, budget_of(1, seconds) / kReviewShare}, {1, budget_of(1, seconds)}}};
}

std::uint64_t Planner::turn_of(CharacterId id, std::uint8_t planning) const {
  const Ration& ration = rations_[queue_of(planning)];
  const bool goes = (planning & kIsSearching) != 0 ||
                    static_cast<double>(splitmix64(round_ << 32 ^ id) >> 11) < ration.share * 0x1p53;
  return !goes ? 0 : (planning & kIsSearching) != 0 ? ration.turn : std::max(ration.turn, kFirstTurn);
}

const Search* Planner::field_for(std::uint32_t route, const Profile& profile) const {
  const std::uint32_t mesh = navigator_.mesh_number(profile);
  const std::size_t at = place_of_field(route, mesh);
  return at < fields_.size() && fields_[at].state.key() == std::pair(route, mesh) && fields_[at].is_asked
             ? fields_[at].search.get()
             : nullptr;
}

void Planner::keep_search(std::uint64_t key, std::unique_ptr<Search> search) {
  const std::scoped_lock lock(keeping_);
  kept_.insert_or_assign(key, std::move(search));
}

std::unique_ptr<Search> Planner::take_search(std::uint64_t key) {
  const std::scoped_lock lock(keeping_);
  auto node = kept_before_.extract(key);
  if (!node) node = kept_.extract(key);
  return node ? std::move(node.mapped()) : nullptr;
}

Planner::State Planner::state() const {
  State state{round_, {}, time_fields_.state()};
  for (const Field& field : fields_) state.fields.push_back(field.state);
  return state;
}

bool Planner::is_sound(const State& state) const {
  const auto is_sound_field = [&](const FieldState& field) {
    return navigator_.living(field.route) != 0 && !navigator_.route(field.route).has_quarry() &&
           field.work <= 2 * Search::kMostWork;
  };
  return time_fields_.is_sound(state.time_fields) && std::ranges::all_of(state.fields, is_sound_field) &&
         std::ranges::adjacent_find(state.fields, std::greater_equal{}, &FieldState::key) ==
             state.fields.end();
}

// A rollback usually finds the fields as they were, and keeps their searches.
void Planner::restore(const State& state) {
  time_fields_.restore();
  round_ = state.round;
  fields_.resize(state.fields.size());
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (fields_[i].state.key() != state.fields[i].key() || fields_[i].state.stamp != state.fields[i].stamp)
      fields_[i].search.reset();
    fields_[i].state = state.fields[i];
  }
}

void Planner::forget_fields_of(std::uint32_t route) {
  time_fields_.forget(route);
  std::erase_if(fields_, [&](const Field& field) { return field.state.route == route; });
}

}  // namespace throng::engine
