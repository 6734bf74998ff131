#include "engine/navigation/time_fields.h"

#include <algorithm>

namespace throng::engine {
namespace {

constexpr double kLeastRound = 0.25, kLongestRound = 4;  // s

// Fewer cannot hold each other up for long.
constexpr std::uint32_t kLeastPedestrians = 8;
constexpr std::uint64_t kNodesPerPedestrian = 256, kLeastNodes = 4096, kMostNodes = 1 << 20;

// Fresh times keep a crowd from swaying from one way to another, but a large field must not take over the
// step.
double round_for(std::size_t nodes, std::size_t characters) {
  const double nodes_a_second = 5000 + 2.5 * static_cast<double>(characters);
  return clamp(static_cast<double>(nodes) / nodes_a_second, kLeastRound, kLongestRound);
}

// Nodes in one step. A large field is spread over its round, and none takes over a fifth as long as the
// characters do.
std::uint32_t slice_for(std::size_t characters, std::uint32_t pace, double seconds) {
  constexpr double kLeastSlice = 400;
  return static_cast<std::uint32_t>(
      min(32 + 0.75 * static_cast<double>(characters), max(pace * seconds, kLeastSlice)));
}

constexpr std::uint32_t kMostParts = 8;

// A small crowd is counted over several steps only if they are short.
std::uint32_t parts_for(std::size_t characters, double seconds) {
  constexpr double kLeastPart = 500;
  constexpr double kQuickCount = 0.07;  // s
  return std::bit_floor(static_cast<std::uint32_t>(clamp(
      max(static_cast<double>(characters) / kLeastPart, kQuickCount / seconds), 1.0, double{kMostParts})));
}

}  // namespace

void TimeFields::count_followers(const Population& everyone) {
  const std::size_t meshes = navigator_.mesh_count();
  followers_.assign(navigator_.route_count() * meshes, 0);
  for (std::size_t i = 0; i < everyone.own.block_count(); ++i) {
    const Block& block = everyone.own.block(i);
    for (std::size_t row = 0; row < block.count; ++row) {
      const std::uint32_t route = block.steering->route[row];
      if (route != 0 && block.profile[row]->def.slows_in_crowds)
        ++followers_[(route - 1) * meshes + navigator_.mesh_number(*block.profile[row])];
    }
  }
  everyone.peers.sum(std::span(followers_));
  tallies_.clear();
  for (std::size_t i = 0; i < followers_.size(); ++i) {
    const Tally tally{static_cast<std::uint32_t>(i / meshes + 1), static_cast<std::uint32_t>(i % meshes),
                      followers_[i]};
    if (tally.followers > 0 && !navigator_.route(tally.route).has_quarry()) tallies_.push_back(tally);
  }
  std::ranges::sort(tallies_, {}, [&](const Tally& tally) { return std::pair(key_of(tally), tally.route); });
  for (std::size_t i = tallies_.size(); i-- > 1;) {
    if (key_of(tallies_[i]) == key_of(tallies_[i - 1]))
      tallies_[i - 1].followers += std::exchange(tallies_[i].followers, 0);
  }
  std::erase_if(tallies_, [](const Tally& tally) { return tally.followers == 0; });
}

void TimeFields::begin_round(const Population& everyone, double seconds) {
  count_followers(everyone);
  const auto key = [&](const auto& field) { return key_of(field); };
  jobs::List<Field>& fields = state_.fields;
  std::erase_if(
      fields, [&](const Field& field) { return !std::ranges::binary_search(tallies_, key(field), {}, key); });
  std::size_t last_work = 0;
  for (const Tally& tally : tallies_) {
    auto at = std::ranges::lower_bound(fields, key(tally), {}, key);
    if (at == fields.end() || key(*at) != key(tally)) {
      if (tally.followers < kLeastPedestrians) continue;
      at = fields.insert(at, {tally.route, tally.mesh, 0, 0, false, {}});
    }
    // Those who are left at the end need as much of it as the whole crowd did.
    const std::uint64_t nodes = std::min(kLeastNodes + kNodesPerPedestrian * tally.followers, kMostNodes);
    at->most_nodes = std::max(at->most_nodes, static_cast<std::uint32_t>(nodes));
    at->route = tally.route;
    last_work += std::exchange(at->work, 0);
    at->is_marching = true;
  }
  state_.congestion.resize(navigator_.mesh_count());
  for (std::uint32_t mesh = 0; mesh < navigator_.mesh_count(); ++mesh) {
    Congestion& congestion = state_.congestion[mesh];
    if (std::ranges::find(fields, mesh, &Field::mesh) == fields.end()) {
      congestion.clear();
    } else {
      fade_congestion(everyone.size, congestion);
    }
  }
  state_.wait = round_for(last_work, everyone.size);
  const bool has_new_field =
      std::ranges::any_of(fields, [](const Field& field) { return field.times.empty(); });
  state_.pace =
      has_new_field
          ? UINT32_MAX
          : static_cast<std::uint32_t>(min(1.25 * static_cast<double>(last_work) / state_.wait, 1e9));
  state_.parts = fields.empty() ? 0 : state_.has_begun ? parts_for(everyone.size, seconds) : 1;
  state_.counted = 0;
  are_marches_current_ = false;
}

void TimeFields::count_part(const Population& everyone) {
  for (std::uint32_t mesh = 0; mesh < state_.congestion.size(); ++mesh) {
    if (std::ranges::find(state_.fields, mesh, &Field::mesh) != state_.fields.end())
      count_congestion(navigator_.mesh(mesh), everyone, state_.counted, state_.parts, state_.has_begun,
                       state_.congestion[mesh]);
  }
  ++state_.counted;
  are_marches_current_ = false;
}

void TimeFields::march(std::size_t number, std::uint32_t work) {
  Field& field = state_.fields[number];
  if (!field.is_marching) return;
  if (!marches_[number]) marches_[number] = std::make_unique<March>();
  March& march = *marches_[number];
  if (!are_marches_current_)
    march.begin(navigator_.mesh(field.mesh), navigator_.route(field.route).goals,
                state_.congestion[field.mesh], field.most_nodes);
  field.is_marching = !march.advance(field.work + work);
  field.work = march.work();
  if (!field.is_marching) std::swap(field.times, march.times());
}

void TimeFields::advance(const Population& everyone, double seconds, jobs::Scheduler& scheduler) {
  constexpr double kLongestStale = 10;  // s
  jobs::List<Field>& fields = state_.fields;
  const auto marching = [&] {
    return static_cast<std::uint32_t>(std::ranges::count(fields, true, &Field::is_marching));
  };
  state_.wait = max(state_.wait - seconds, -kLongestStale);
  if (state_.wait < kLeastTime && marching() == 0) begin_round(everyone, seconds);
  if (std::exchange(state_.stamp, navigator_.stamp()) != state_.stamp) {
    are_marches_current_ = false;
    for (Field& field : fields) {
      field.work = 0;
      // The level changes too often for it.
      if (field.is_marching && state_.wait == -kLongestStale) field.times.clear();
    }
  }
  if (std::exchange(revision_, navigator_.revision()) != revision_) are_marches_current_ = false;
  if (marching() == 0) return;
  if (state_.counted < state_.parts) count_part(everyone);
  if (state_.counted < state_.parts) return;
  // The first round is done at once, so that a crowd sets off by it.
  const std::uint32_t work = std::exchange(state_.has_begun, true)
                                 ? slice_for(everyone.size, state_.pace, seconds) / marching() + 1
                                 : kMostNodes;
  marches_.resize(std::max(marches_.size(), fields.size()));
  try {
    scheduler.for_each(fields.size(),
                       [&](std::size_t number, std::size_t /*worker*/) { march(number, work); });
  } catch (...) {
    are_marches_current_ = false;
    throw;
  }
  are_marches_current_ = true;
}

const TravelTimes* TimeFields::times_for(const Route& route, const Profile& profile) const {
  const Key key{route.stamp, navigator_.mesh_number(profile)};
  const auto at =
      std::ranges::lower_bound(state_.fields, key, {}, [&](const Field& field) { return key_of(field); });
  return at != state_.fields.end() && key_of(*at) == key && !at->times.empty() ? &at->times : nullptr;
}

void TimeFields::forget(std::uint32_t route) {
  if (std::erase_if(state_.fields, [&](const Field& field) { return field.route == route; }) > 0)
    are_marches_current_ = false;
}

bool TimeFields::is_sound(const State& state) const {
  const auto is_sound_field = [&](const Field& field) {
    const auto is_in_range = [](float time) { return time <= kSum.most / 4; };
    return std::ranges::all_of(field.times.values, is_in_range) && navigator_.living(field.route) != 0 &&
           !navigator_.route(field.route).has_quarry() &&
           field.mesh < std::min(navigator_.mesh_count(), state.congestion.size()) &&
           field.most_nodes <= kMostNodes && field.work <= kMostNodes;
  };
  return state.wait <= kLongestRound && state.parts <= kMostParts &&
         std::ranges::all_of(state.fields, is_sound_field) &&
         std::ranges::adjacent_find(state.fields, std::greater_equal{},
                                    [&](const Field& field) { return key_of(field); }) == state.fields.end();
}

void TimeFields::prepare(const State& state) {
  restored_ = state;
  for (Field& field : restored_.fields) field.times.index();
  for (Congestion& congestion : restored_.congestion) congestion.index();
}

void TimeFields::restore() {
  std::swap(state_, restored_);
  are_marches_current_ = false;
}

}  // namespace throng::engine
