// A world's routes, with the navigation meshes and flow fields that they need.
#pragma once

#include <atomic>
#include <mutex>

#include "engine/navigation/flow_field.h"

namespace throng::engine {

class Navigator {
 public:
  std::uint32_t add_route(Route route);
  [[nodiscard]] std::size_t route_count() const { return routes_.size(); }
  // They are numbered from 1.
  [[nodiscard]] const Route& route(std::uint32_t number) const { return routes_[number - 1]; }

  // From the next update on, this profile has a mesh.
  void provide_for(const Profile& profile);
  [[nodiscard]] bool is_in_use() const { return !maps_.empty(); }

  void outdate(const collision::Box& box);
  void update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress = {});

  // Between updates, any number of threads may call these two. A field is made when it is first asked for.
  [[nodiscard]] const NavMesh& mesh_for(const Profile& profile) const {
    return map_of_[profile.number]->mesh;
  }
  const FlowField& field_for(const Profile& profile, std::uint32_t route, const NavQuery& query) const;

 private:
  struct LazyField {
    std::atomic<bool> is_made = false;
    std::mutex making;
    std::optional<FlowField> field;
  };
  struct Map {
    NavMesh mesh;
    std::vector<std::unique_ptr<LazyField>> fields;  // by route
  };

  std::vector<Route> routes_;
  std::vector<std::unique_ptr<Map>> maps_;
  std::vector<Map*> map_of_;  // by profile
};

}  // namespace throng::engine
