// The parts of Simulation that hand characters between the processes of a shared run.
#include <algorithm>

#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// The spawner deals places out in turn, wherever they are.
void Simulation::send_places_to_regions() {
  struct Place {
    Vec3d feet;
    std::uint32_t id;
  };
  regions_->divide(roster_.spawn_places);
  jobs::List<jobs::List<Place>> lists(peers_.size());
  for (std::size_t row = 0; row < roster_.ids.size(); ++row) {
    const Vec3d& feet = roster_.spawn_places[row];
    lists[regions_->rank_at(feet)].push_back({feet, roster_.ids[row]});
  }
  lists = peers_.deliver(lists);
  std::vector<Place> places;
  for (jobs::List<Place>& list : lists) {
    places.insert(places.end(), list.begin(), list.end());
    list = jobs::List<Place>();
  }
  std::ranges::sort(places, {}, &Place::id);
  roster_.ids.resize(places.size());
  roster_.spawn_places.resize(places.size());
  std::ranges::transform(places, roster_.ids.begin(), &Place::id);
  std::ranges::transform(places, roster_.spawn_places.begin(), &Place::feet);
}

void Simulation::migrate() {
  const std::optional<std::vector<Regions::Move>> moves = regions_->plan_moves();
  if (!moves) return;
  const MemberFormat format = roster_.format();
  jobs::List<jobs::Bytes> parcels(peers_.size());
  std::vector<std::size_t> rows;
  std::vector<throng_character> leavers;
  for (const auto& [character, rank] : *moves) {
    format.append(roster_.member(rows.emplace_back(roster_.row_of(character).value())), parcels[rank]);
    regions_->pack(leavers.emplace_back(character), parcels[rank]);
  }
  must(world_.remove_characters(leavers));
  roster_.drop(std::move(rows), false);

  // Or the records of all who have left would gather at the exits.
  const auto is_sent_away = [&](const Roster::Departed& one) {
    return one.id % peers_.size() != peers_.rank();
  };
  const auto unsorted = roster_.departed.begin() + static_cast<std::ptrdiff_t>(departed_at_home_);
  for (const Roster::Departed& one : std::span(unsorted, roster_.departed.end())) {
    if (is_sent_away(one))
      format.append({.id = one.id, .person = one.person}, parcels[one.id % peers_.size()]);
  }
  roster_.departed.erase(std::remove_if(unsorted, roster_.departed.end(), is_sent_away),
                         roster_.departed.end());

  std::vector<Member> arrivals;
  for (const jobs::Bytes& parcel : peers_.exchange(std::move(parcels))) {
    for (std::span<const std::byte> rest = parcel; !rest.empty();) {
      Member& member = arrivals.emplace_back(format.take(rest));
      if (!member.has_left()) member.character = regions_->admit(rest);
    }
  }
  if (!leavers.empty() || !arrivals.empty()) {
    for (Driven& driven : driven_) driven.controller.note_other_members();
  }
  roster_.admit(std::move(arrivals));
  departed_at_home_ = roster_.departed.size();
}

}  // namespace throng::tools
