#include "engine/navigation/navigator.h"

#include <algorithm>
#include <utility>

namespace throng::engine {

std::uint32_t Navigator::add_route(Route route) {
  route.bounds = route.goals[0].box;
  for (const Goal& goal : route.goals)
    route.bounds = route.bounds.with(goal.box.padded(goal.is_point() ? goal.reach + 1 : 0));
  routes_.push_back(std::move(route));
  return static_cast<std::uint32_t>(routes_.size());
}

void Navigator::provide_for(const Profile& profile, const collision::Level& level) {
  if (profile.number >= map_of_.size()) map_of_.resize(profile.number + 1);
  if (map_of_[profile.number] != nullptr) return;
  const NavSize size(profile);
  const auto same = std::ranges::find_if(maps_, [&](const auto& map) { return map->mesh.size() == size; });
  Map& map =
      same != maps_.end() ? **same : *maps_.emplace_back(std::make_unique<Map>(Map{NavMesh(size), {}}));
  if (map.profiles == 0) map.mesh.check_size(level);
  provided_.push_back(profile.number);
  map_of_[profile.number] = &map;
  ++map.profiles;
}

void Navigator::withdraw(std::uint32_t profile) {
  Map& map = *std::exchange(map_of_[profile], nullptr);
  if (--map.profiles > 0) return;
  map.mesh.discard();
  map.fields.clear();
}

void Navigator::keep_only(const std::vector<bool>& is_needed) {
  std::erase_if(provided_, [&](std::uint32_t profile) {
    if (!is_needed[profile]) withdraw(profile);
    return !is_needed[profile];
  });
}

Navigator::Trial::~Trial() {
  for (auto& provided = navigator_.provided_; provided.size() > kept_; provided.pop_back())
    navigator_.withdraw(provided.back());
}

void Navigator::outdate(const collision::Box& box) {
  for (const auto& map : maps_) map->mesh.outdate(box);
}

void Navigator::update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress) {
  for (const auto& map : maps_) {
    if (map->profiles == 0) continue;
    if (map->mesh.update(level, scheduler, progress)) map->fields.clear();
    while (map->fields.size() < routes_.size()) map->fields.push_back(std::make_unique<LazyField>());
  }
}

bool Navigator::has_every_field() const {
  return std::ranges::all_of(maps_, [](const auto& map) {
    return std::ranges::all_of(map->fields, [](const auto& lazy) { return lazy->is_made.load(); });
  });
}

const FlowField& Navigator::field_for(const Profile& profile, std::uint32_t route,
                                      const NavQuery& query) const {
  LazyField& lazy = *map_of_[profile.number]->fields[route - 1];
  if (!lazy.is_made.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(lazy.making);
    if (!lazy.field) lazy.field.emplace(query, this->route(route));
    lazy.is_made.store(true, std::memory_order_release);
  }
  return *lazy.field;
}

}  // namespace throng::engine
