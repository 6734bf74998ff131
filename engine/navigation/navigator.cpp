#include "engine/navigation/navigator.h"

#include <algorithm>

#include "engine/errors/refusal.h"
#include "engine/state/hash.h"

namespace throng::engine {

void Navigator::admit(const Profile& profile) {
  const NavSize size = NavSize::of(profile);
  const auto number = std::ranges::find(meshes_, size, &NavMesh::size) - meshes_.begin();
  mesh_numbers_.resize(profile.number);
  if (number == std::ssize(meshes_)) meshes_.push_back(std::make_unique<NavMesh>(size, source_, markup_));
  mesh_numbers_.back() = static_cast<std::uint32_t>(number);
}

void Navigator::outdate(const collision::Box& box) {
  ++revision_;
  for (const auto& mesh : meshes_) mesh->outdate(box);
}

void Navigator::catch_up() {
  for (const collision::Box& box : surroundings_.fixed_changes()) outdate(box);
  surroundings_.fixed_changes().clear();
  for (const collision::Box& box : surroundings_.moving().parking_changes()) outdate(box);
  surroundings_.moving().parking_changes().clear();
}

jobs::List<TileKey> Navigator::bake(const NavMesh& mesh, const collision::BoxOf<double>& box,
                                    jobs::Scheduler& scheduler, Progress progress) const {
  jobs::List<TileKey> keys;
  source_.for_each_key(mesh.size(), box, [&](TileKey key) {
    if (keys.size() == THRONG_MAX_TILES) {
      throw Refusal("the level is too large to bake whole for a radius of " +
                    number_text(mesh.size().radius) + " cm: it has over " + std::to_string(THRONG_MAX_TILES) +
                    " tiles; with no bake, characters still find their way");
    }
    keys.push_back(key);
  });
  jobs::List<TileKey> lacking = keys;
  std::erase_if(lacking,
                [&](TileKey key) { return source_.is_baked(mesh.size(), key, mesh.has_baked(key)); });
  const std::size_t batch = 32 * scheduler.threads();
  for (std::size_t first = 0; first < lacking.size(); first += batch) {
    const std::size_t count = std::min(batch, lacking.size() - first);
    scheduler.for_each(count, [&](std::size_t i, std::size_t /*worker*/) {
      source_.shared_tile_at(mesh.size(), lacking[first + i]);
      mesh.baked(lacking[first + i]);
    });
    if (progress.report != nullptr && !progress.report(progress.context, first + count, lacking.size()))
      throw Refusal("the bake was cancelled", THRONG_CANCELLED);
  }
  scheduler.for_each(keys.size(),
                     [&](std::size_t i, std::size_t /*worker*/) { mesh.linked(mesh.baked(keys[i])); });
  return keys;
}

std::uint32_t Navigator::add_route(Route route) {
  const auto number = static_cast<std::uint32_t>(routes_.size() + 1);
  routes_.emplace_back();
  try {
    replace_route(number, std::move(route));
  } catch (...) {
    routes_.pop_back();
    throw;
  }
  return number;
}

void Navigator::replace_route(std::uint32_t number, Route route) {
  Hash hash;
  route.bounds = route.goals.empty() ? kAllOfSpace : route.goals[0].box;
  for (const Goal& goal : route.goals) {
    route.bounds = route.bounds.with(goal.box.padded(goal.is_point() ? goal.reach + 1 : 0));
    hash.add_each(goal.box, goal.reach);
  }
  route.stamp = hash.bits();
  Route& old = routes_[number - 1];
  if (route.has_quarry() && chases_.size() == chases_.capacity()) {
    sightings_.reserve(2 * chases_.size() + 1);
    chases_.reserve(2 * chases_.size() + 1);
  }
  if (old.has_quarry()) std::erase(chases_, number);
  old = std::move(route);
  if (old.has_quarry())
    chases_.insert(std::ranges::upper_bound(chases_, old.quarry.id, {}, quarry_id()), number);
}

void Navigator::recognise_quarry(CharacterRef ref) {
  for (auto at = std::ranges::lower_bound(chases_, ref[&Block::id], {}, quarry_id());
       at != chases_.end() && route(*at).quarry.id == ref[&Block::id]; ++at)
    routes_[*at - 1].quarry.handle = ref[&Block::handle];
}

void Navigator::locate_quarries(const Population& everyone) {
  if (chases_.empty()) return;
  sightings_.clear();
  for (const std::uint32_t number : chases_) {
    Route::Quarry& quarry = routes_[number - 1].quarry;
    quarry.is_gone = true;
    if (!everyone.own.contains(quarry.handle)) continue;
    const CharacterRef ref = everyone.own.ref_of(quarry.handle);
    if (ref[&Block::id] == quarry.id)
      sightings_.push_back(
          {ref[&Block::feet], number, ref[&Block::profile]->radius, is_grounded(ref[&Block::mode])});
  }
  everyone.peers.pool(sightings_);
  for (const Sighting& seen : sightings_) {
    Route::Quarry& quarry = routes_[seen.route - 1].quarry;
    quarry = {quarry.id, quarry.handle, quarry.reach, seen.feet, seen.radius, seen.is_grounded, false};
  }
}

void Navigator::unlink(std::uint32_t link) {
  ++revision_;
  for (const auto& mesh : meshes_) {
    for (const Vec3d& end : markup_.link(link).ends) mesh->unlink_around(end);
  }
}

std::uint32_t Navigator::add_link(const HostLink& link) {
  const std::uint32_t number = markup_.add_link(link);
  unlink(number);
  return number;
}

void Navigator::remove_link(std::uint32_t number) {
  unlink(number);
  markup_.remove_link(number);
}

std::uint32_t Navigator::add_area(const AreaBox& box, Toll toll) {
  const std::uint32_t number = markup_.add_area(box, toll);
  outdate(markup_.bounds_of_area(number));
  return number;
}

void Navigator::remove_area(std::uint32_t number) {
  outdate(markup_.bounds_of_area(number));
  markup_.remove_area(number);
}

}  // namespace throng::engine
