#include "engine/navigation/navigator.h"

#include <algorithm>

namespace throng::engine {

std::uint32_t Navigator::add_route(Route route) {
  routes_.push_back(std::move(route));
  return static_cast<std::uint32_t>(routes_.size());
}

void Navigator::provide_for(const Profile& profile) {
  if (profile.number >= map_of_.size()) map_of_.resize(profile.number + 1);
  if (map_of_[profile.number] != nullptr) return;
  const NavSize size(profile);
  const auto same = std::ranges::find_if(maps_, [&](const auto& map) { return map->mesh.size() == size; });
  map_of_[profile.number] = same != maps_.end()
                                ? same->get()
                                : maps_.emplace_back(std::make_unique<Map>(Map{NavMesh(size), {}})).get();
}

void Navigator::outdate(const collision::Box& box) {
  for (const auto& map : maps_) map->mesh.outdate(box);
}

void Navigator::update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress) {
  for (const auto& map : maps_) {
    if (map->mesh.update(level, scheduler, progress)) map->fields.clear();
    while (map->fields.size() < routes_.size()) map->fields.push_back(std::make_unique<LazyField>());
  }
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
