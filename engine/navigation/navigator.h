// A world's routes, links and areas, and a navigation mesh for each size of character.
#pragma once

#include "engine/navigation/nav_mesh.h"
#include "engine/navigation/route.h"
#include "engine/state/population.h"
#include "jobs/scheduler.h"

namespace throng::engine {

struct Progress {
  throng_progress report = nullptr;
  void* context = nullptr;
};

class Navigator {
 public:
  Navigator(Surroundings& surroundings, std::shared_ptr<TileStore> store)
      : surroundings_(surroundings), source_(surroundings, markup_, std::move(store)) {}

  // Profiles are admitted in order. A mesh costs nothing until it is used.
  void admit(const Profile& profile);
  [[nodiscard]] std::uint32_t mesh_number(const Profile& profile) const {
    return mesh_numbers_[profile.number - 1];
  }
  [[nodiscard]] std::size_t mesh_count() const { return meshes_.size(); }
  [[nodiscard]] const NavMesh& mesh(std::uint32_t number) const { return *meshes_[number]; }
  [[nodiscard]] const NavMesh& mesh_for(const Profile& profile) const { return mesh(mesh_number(profile)); }
  [[nodiscard]] const TileSource& source() const { return source_; }

  // Takes in the changes to the level. It must come before any use of a mesh.
  void catch_up();
  // A hash of all that the meshes are made of.
  [[nodiscard]] std::uint64_t stamp() const {
    return surroundings_.fixed().stamp + surroundings_.moving().parked_stamp() + markup_.layout_stamp() +
           markup_.toll_stamp();
  }

  // Counts the times that tiles were outdated, even by a change that was then undone. It is no part of the
  // state.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // Bakes and links all of a mesh's tiles in a box, and lists them.
  jobs::List<TileKey> bake(const NavMesh& mesh, const collision::BoxOf<double>& box,
                           jobs::Scheduler& scheduler, Progress progress = {}) const;

  // They are numbered from 1.
  std::uint32_t add_route(Route route);
  // One with no goals is removed.
  void replace_route(std::uint32_t number, Route route);
  [[nodiscard]] std::size_t route_count() const { return routes_.size(); }
  [[nodiscard]] const Route& route(std::uint32_t number) const { return routes_[number - 1]; }
  // 0 for one that is no route, or has been removed.
  [[nodiscard]] std::uint32_t living(std::uint32_t number) const {
    return number - 1 < routes_.size() && !route(number).is_removed() ? number : 0;
  }
  void locate_quarries(const Population& everyone);
  // For a character that has come with a new handle.
  void recognise_quarry(CharacterRef ref);

  [[nodiscard]] const Markup& markup() const { return markup_; }
  std::uint32_t add_link(const HostLink& link);
  void remove_link(std::uint32_t number);
  std::uint32_t add_area(const AreaBox& box, Toll toll);
  void remove_area(std::uint32_t number);
  void set_toll(std::uint32_t area, Toll toll) { markup_.set_toll(area, toll); }

 private:
  struct Sighting {
    Vec3d feet;
    std::uint32_t route;
    float radius;
    bool is_grounded;
  };

  [[nodiscard]] auto quarry_id() const {
    return [this](std::uint32_t number) { return route(number).quarry.id; };
  }
  void unlink(std::uint32_t link);
  void outdate(const collision::Box& box);

  Surroundings& surroundings_;
  std::uint64_t revision_ = 0;
  Markup markup_;
  TileSource source_;
  std::vector<std::unique_ptr<NavMesh>> meshes_;
  std::vector<std::uint32_t> mesh_numbers_;  // by profile
  std::vector<Route> routes_;
  std::vector<std::uint32_t> chases_;  // the routes that have quarries, in order of their ids
  jobs::List<Sighting> sightings_;
};

inline constexpr collision::BoxOf<double> kAllOfSpace{{-kEdgeOfSpace, -kEdgeOfSpace, -kEdgeOfSpace},
                                                      {kEdgeOfSpace, kEdgeOfSpace, kEdgeOfSpace}};

}  // namespace throng::engine
