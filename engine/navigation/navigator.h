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

  // From the next update on, this profile has a mesh. It refuses a level that is too large for one.
  void provide_for(const Profile& profile, const collision::Level& level);
  [[nodiscard]] bool is_in_use() const { return !provided_.empty(); }
  // Withdraws the meshes of the profiles whose numbers are not marked.
  void keep_only(const std::vector<bool>& is_needed);

  // Withdraws the meshes that were provided during its life, unless they are kept.
  class Trial {
   public:
    explicit Trial(Navigator& navigator) : navigator_(navigator), kept_(navigator.provided_.size()) {}
    ~Trial();
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    void keep() { kept_ = navigator_.provided_.size(); }

   private:
    Navigator& navigator_;
    std::size_t kept_;
  };

  void outdate(const collision::Box& box);
  void update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress);
  // While it is in use.
  [[nodiscard]] const NavMesh& any_mesh() const { return map_of_[provided_.front()]->mesh; }
  [[nodiscard]] bool has_every_field() const;

  // Between updates, any number of threads may call these three. A field is made when it is first asked for.
  [[nodiscard]] const NavMesh& mesh_for(const Profile& profile) const {
    return map_of_[profile.number]->mesh;
  }
  [[nodiscard]] bool has_field(const Profile& profile, std::uint32_t route) const {
    return map_of_[profile.number]->fields[route - 1]->is_made.load(std::memory_order_acquire);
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
    std::size_t profiles = 0;
  };

  void withdraw(std::uint32_t profile);

  std::vector<Route> routes_;
  std::vector<std::unique_ptr<Map>> maps_;
  std::vector<Map*> map_of_;             // by profile
  std::vector<std::uint32_t> provided_;  // the profiles, oldest first
};

}  // namespace throng::engine
