// Throng for C++20: ownership and spans over throng.h, which documents every call. Nothing here throws.
#ifndef THRONG_THRONG_HPP
#define THRONG_THRONG_HPP

#include <throng/throng.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace throng {

// True for success.
class [[nodiscard]] Status {
 public:
  explicit operator bool() const noexcept { return error_.status == THRONG_OK; }
  [[nodiscard]] throng_status code() const noexcept { return error_.status; }
  // Empty for success.
  [[nodiscard]] const char* reason() const noexcept { return error_.reason; }

  // Calls a function of throng.h with every argument but the last.
  template <class Function, class... Arguments>
  static Status of(Function function, Arguments... arguments) noexcept {
    Status status;
    function(arguments..., &status.error_);
    return status;
  }

 private:
  friend class World;
  Status() = default;
  explicit Status(const throng_error& error) noexcept : error_(error) {}
  throng_error error_{};
};

namespace detail {
constexpr throng_type type_of(const float* /*first*/) { return THRONG_FLOAT; }
constexpr throng_type type_of(const double* /*first*/) { return THRONG_DOUBLE; }
constexpr throng_type type_of(const std::uint8_t* /*first*/) { return THRONG_UINT8; }
constexpr throng_type type_of(const std::uint32_t* /*first*/) { return THRONG_UINT32; }
}  // namespace detail

// An array from the first number of its first element, such as source(&agents[0].input.x, sizeof(Agent)).
template <class Number>
throng_source source(const Number* first, std::size_t stride,
                     throng_space space = THRONG_SPACE_NATIVE) noexcept {
  return {first, stride, detail::type_of(first), space};
}

template <class Number>
throng_target target(Number* first, std::size_t stride, throng_space space = THRONG_SPACE_NATIVE) noexcept {
  return {first, stride, detail::type_of(first), space};
}

inline Status convert(throng_quantity quantity, throng_source from, throng_target to,
                      std::size_t count) noexcept {
  return Status::of(throng_convert, quantity, from, to, count);
}

// Empty until create() succeeds. An empty world refuses every call.
class World {
 public:
  using Characters = std::span<const throng_character>;
  using Bytes = std::span<const std::byte>;

  // Replaces the world that this held, unless it fails.
  Status create(const throng_world_def& def = throng_default_world_def()) noexcept {
    throng_world* created = nullptr;
    const Status status = Status::of(throng_create_world, &def, &created);
    if (status) world_.reset(created);
    return status;
  }

  [[nodiscard]] throng_world* get() noexcept { return world_.get(); }
  [[nodiscard]] const throng_world* get() const noexcept { return world_.get(); }

  Status step(double seconds) noexcept { return Status::of(throng_step, get(), seconds); }

  Status step(double seconds, Characters some) noexcept {
    return Status::of(throng_step_some, get(), seconds, some.data(), some.size());
  }

  Status get_info(throng_world_info& info) const noexcept {
    info.size = sizeof info;
    return Status::of(throng_get_info, get(), &info);
  }
  Status hash_state(std::uint64_t& hash) const noexcept {
    return Status::of(throng_hash_state, get(), &hash);
  }

  Status add_mesh(const throng_mesh_def& def, throng_shape& shape) noexcept {
    return Status::of(throng_add_mesh, get(), &def, &shape);
  }
  Status add_heightfield(const throng_heightfield_def& def, throng_shape& shape) noexcept {
    return Status::of(throng_add_heightfield, get(), &def, &shape);
  }
  Status add_box(const std::array<double, 3>& corner, const std::array<double, 3>& opposite,
                 throng_shape& shape) noexcept {
    return Status::of(throng_add_box, get(), corner.data(), opposite.data(), &shape);
  }
  Status add_sphere(const std::array<double, 3>& centre, double radius, throng_shape& shape) noexcept {
    return Status::of(throng_add_sphere, get(), centre.data(), radius, &shape);
  }
  Status add_capsule(const std::array<double, 3>& from, const std::array<double, 3>& to, double radius,
                     throng_shape& shape) noexcept {
    return Status::of(throng_add_capsule, get(), from.data(), to.data(), radius, &shape);
  }
  Status add_convex(throng_source points, std::size_t count, throng_shape& shape) noexcept {
    return Status::of(throng_add_convex, get(), points, count, &shape);
  }
  // `coordinates` has nine for each triangle.
  Status get_triangles(throng_shape shape, std::span<const double>& coordinates) noexcept {
    const Status status = borrow<double>(throng_get_triangles, coordinates, shape);
    coordinates = {coordinates.data(), 9 * coordinates.size()};
    return status;
  }
  Status release_shape(throng_shape shape) noexcept { return Status::of(throng_release_shape, get(), shape); }

  Status add_body(const throng_body_def& def, throng_body* body = nullptr) noexcept {
    return Status::of(throng_add_body, get(), &def, body);
  }
  Status remove_body(throng_body body) noexcept { return Status::of(throng_remove_body, get(), body); }
  Status place_body(throng_body body, const throng_pose& pose) noexcept {
    return Status::of(throng_place_body, get(), body, &pose);
  }
  Status move_bodies(std::span<const throng_body> bodies, std::span<const throng_pose> poses) noexcept {
    if (poses.size() < bodies.size())
      return Status({THRONG_INVALID_ARGUMENT, "poses is shorter than bodies"});
    return Status::of(throng_move_bodies, get(), bodies.data(), poses.data(), bodies.size());
  }

  Status set_surface(throng_body body, const std::array<double, 3>& velocity, double friction) noexcept {
    return Status::of(throng_set_surface, get(), body, velocity.data(), friction);
  }

  Status add_trigger(const throng_trigger_def& def, throng_trigger& trigger) noexcept {
    return Status::of(throng_add_trigger, get(), &def, &trigger);
  }
  Status remove_trigger(throng_trigger trigger) noexcept {
    return Status::of(throng_remove_trigger, get(), trigger);
  }
  Status place_trigger(throng_trigger trigger, const throng_pose& pose) noexcept {
    return Status::of(throng_place_trigger, get(), trigger, &pose);
  }
  Status move_triggers(std::span<const throng_trigger> triggers,
                       std::span<const throng_pose> poses) noexcept {
    if (poses.size() < triggers.size())
      return Status({THRONG_INVALID_ARGUMENT, "poses is shorter than triggers"});
    return Status::of(throng_move_triggers, get(), triggers.data(), poses.data(), triggers.size());
  }

  Status add_volume(const throng_volume_def& def, throng_volume* volume = nullptr) noexcept {
    return Status::of(throng_add_volume, get(), &def, volume);
  }
  Status change_volume(throng_volume volume, const throng_volume_def& def) noexcept {
    return Status::of(throng_change_volume, get(), volume, &def);
  }
  Status remove_volume(throng_volume volume) noexcept {
    return Status::of(throng_remove_volume, get(), volume);
  }

  Status sweep(std::span<const throng_query> queries, std::span<throng_hit> hits) noexcept {
    if (hits.size() < queries.size())
      return Status({THRONG_INVALID_ARGUMENT, "hits is shorter than queries"});
    return Status::of(throng_sweep, get(), queries.data(), queries.size(), hits.data());
  }

  // In these three, `ignored` may be empty.
  Status cast(throng_among among, std::span<const throng_query> queries, Characters ignored,
              std::span<throng_hit> hits) noexcept {
    if (hits.size() < queries.size())
      return Status({THRONG_INVALID_ARGUMENT, "hits is shorter than queries"});
    if (!ignored.empty() && ignored.size() < queries.size()) return too_few_ignored();
    return Status::of(throng_cast, get(), among, queries.data(), or_null(ignored), queries.size(),
                      hits.data());
  }
  Status overlap(throng_among among, std::span<const throng_query> queries, Characters ignored,
                 std::span<std::uint32_t> counts, std::span<const throng_touch>& touches) noexcept {
    if (counts.size() < queries.size())
      return Status({THRONG_INVALID_ARGUMENT, "counts is shorter than queries"});
    if (!ignored.empty() && ignored.size() < queries.size()) return too_few_ignored();
    return borrow<throng_touch>(throng_overlap, touches, among, queries.data(), or_null(ignored),
                                queries.size(), counts.data());
  }
  // It asks as many times as `counts` holds.
  Status find_nearest_characters(throng_source points, Characters ignored, std::uint32_t most, double range,
                                 std::uint32_t ignored_layers, std::span<std::uint32_t> counts,
                                 std::span<const throng_touch>& touches) noexcept {
    if (!ignored.empty() && ignored.size() < counts.size()) return too_few_ignored();
    return borrow<throng_touch>(throng_find_nearest_characters, touches, points, or_null(ignored),
                                counts.size(), most, range, ignored_layers, counts.data());
  }

  Status add_profile(const throng_profile_def& def, throng_profile& profile) noexcept {
    return Status::of(throng_add_profile, get(), &def, &profile);
  }

  // Adds as many as `added` holds.
  Status add_characters(throng_profile profile, throng_source positions,
                        std::span<throng_character> added) noexcept {
    return Status::of(throng_add_characters, get(), profile, positions, added.size(), added.data());
  }
  Status remove_characters(Characters characters) noexcept {
    return Status::of(throng_remove_characters, get(), characters.data(), characters.size());
  }

  Status read(throng_field field, Characters characters, throng_target values) const noexcept {
    return Status::of(throng_read, get(), field, characters.data(), characters.size(), values);
  }
  // 16 floats for each.
  Status read_transforms(Characters characters, double share, std::span<float> matrices) const noexcept {
    if (matrices.size() < 16 * characters.size())
      return Status({THRONG_INVALID_ARGUMENT, "matrices lacks 16 floats for each character"});
    return Status::of(throng_read_transforms, get(), characters.data(), characters.size(), share,
                      matrices.data());
  }
  Status write(throng_field field, Characters characters, throng_source values) noexcept {
    return Status::of(throng_write, get(), field, characters.data(), characters.size(), values);
  }

  Status knock_back(Characters characters, throng_source displacements, double seconds) noexcept {
    return Status::of(throng_knock_back, get(), characters.data(), characters.size(), displacements, seconds);
  }
  // `hits` may be empty.
  Status move_characters(Characters characters, throng_source displacements, bool slide,
                         std::span<throng_hit> hits = {}) noexcept {
    if (!hits.empty() && hits.size() < characters.size())
      return Status({THRONG_INVALID_ARGUMENT, "hits is shorter than characters"});
    return Status::of(throng_move_characters, get(), characters.data(), characters.size(), displacements,
                      slide, hits.empty() ? nullptr : hits.data());
  }

  Status solve_legs(std::span<const throng_leg> legs, std::span<throng_leg_pose> poses) noexcept {
    if (poses.size() < legs.size()) return Status({THRONG_INVALID_ARGUMENT, "poses is shorter than legs"});
    return Status::of(throng_solve_legs, get(), legs.data(), legs.size(), poses.data());
  }

  Status start_motion(Characters characters, const throng_motion_def& def) noexcept {
    return Status::of(throng_start_motion, get(), characters.data(), characters.size(), &def);
  }
  Status stop_motion(Characters characters, std::uint32_t id) noexcept {
    return Status::of(throng_stop_motion, get(), characters.data(), characters.size(), id);
  }
  Status retarget_motion(Characters characters, std::uint32_t id, throng_source targets) noexcept {
    return Status::of(throng_retarget_motion, get(), characters.data(), characters.size(), id, targets);
  }

  Status add_route(const throng_route_def& def, throng_route& route) noexcept {
    return Status::of(throng_add_route, get(), &def, &route);
  }
  Status change_route(throng_route route, const throng_route_def& def) noexcept {
    return Status::of(throng_change_route, get(), route, &def);
  }
  Status remove_route(throng_route route) noexcept { return Status::of(throng_remove_route, get(), route); }

  Status add_link(const throng_link_def& def, throng_link* link = nullptr) noexcept {
    return Status::of(throng_add_link, get(), &def, link);
  }
  Status remove_link(throng_link link) noexcept { return Status::of(throng_remove_link, get(), link); }

  Status add_area(const throng_area_def& def, throng_area* area = nullptr) noexcept {
    return Status::of(throng_add_area, get(), &def, area);
  }
  Status remove_area(throng_area area) noexcept { return Status::of(throng_remove_area, get(), area); }
  Status set_area(throng_area area, float cost, bool closed) noexcept {
    return Status::of(throng_set_area, get(), area, cost, closed);
  }

  Status bake_navigation(throng_profile profile, throng_progress progress = nullptr,
                         void* context = nullptr) noexcept {
    return Status::of(throng_bake_navigation, get(), profile, progress, context);
  }
  Status save_navigation(Bytes& bytes) noexcept { return borrow<void>(throng_save_navigation, bytes); }
  Status load_navigation(Bytes bytes) noexcept {
    return Status::of(throng_load_navigation, get(), bytes.data(), bytes.size());
  }

  // Each of these five asks as many times as its first span holds.
  Status find_paths(throng_profile profile, throng_source starts, throng_source goals,
                    std::span<throng_path> paths, std::span<const throng_corner>& corners) noexcept {
    return borrow<throng_corner>(throng_find_paths, corners, profile, starts, goals, paths.size(),
                                 paths.data());
  }
  Status check_reachable(throng_profile profile, throng_source starts, throng_source goals,
                         std::span<bool> reachable) noexcept {
    return Status::of(throng_check_reachable, get(), profile, starts, goals, reachable.size(),
                      reachable.data());
  }
  Status find_nearest_points(throng_profile profile, throng_source points, double range,
                             throng_target nearest, std::span<bool> found) noexcept {
    return Status::of(throng_find_nearest_points, get(), profile, points, found.size(), range, nearest,
                      found.data());
  }
  Status pick_reachable_points(throng_profile profile, throng_source starts, double range, std::uint64_t seed,
                               throng_target points, std::span<bool> found) noexcept {
    return Status::of(throng_pick_reachable_points, get(), profile, starts, found.size(), range, seed, points,
                      found.data());
  }
  Status cast_nav_rays(throng_profile profile, throng_source starts, throng_source ends,
                       std::span<throng_nav_hit> hits) noexcept {
    return Status::of(throng_cast_nav_rays, get(), profile, starts, ends, hits.size(), hits.data());
  }

  // `coordinates` has three for each vertex.
  Status get_nav_mesh(throng_profile profile, std::span<const throng_nav_polygon>& polygons,
                      std::span<const double>& coordinates) noexcept {
    const throng_nav_polygon* first_polygon = nullptr;
    const double* first_vertex = nullptr;
    std::size_t polygon_count = 0, vertex_count = 0;
    const Status status = Status::of(throng_get_nav_mesh, get(), profile, &first_polygon, &polygon_count,
                                     &first_vertex, &vertex_count);
    polygons = {first_polygon, polygon_count};
    coordinates = {first_vertex, 3 * vertex_count};
    return status;
  }

  Status add_gate(const throng_gate_def& def, throng_gate* gate = nullptr) noexcept {
    return Status::of(throng_add_gate, get(), &def, gate);
  }
  Status set_gate_rate(throng_gate gate, double rate) noexcept {
    return Status::of(throng_set_gate_rate, get(), gate, rate);
  }
  Status remove_gate(throng_gate gate) noexcept { return Status::of(throng_remove_gate, get(), gate); }

  Status add_emitter(const throng_emitter_def& def, throng_emitter& emitter) noexcept {
    return Status::of(throng_add_emitter, get(), &def, &emitter);
  }
  Status set_emitter_rate(throng_emitter emitter, double rate) noexcept {
    return Status::of(throng_set_emitter_rate, get(), emitter, rate);
  }

  Status save(Bytes& bytes) noexcept { return borrow<void>(throng_save_world, bytes); }
  Status save(throng_character character, Bytes& bytes) noexcept {
    return borrow<void>(throng_save_character, bytes, character);
  }
  Status restore(Bytes bytes) noexcept {
    return Status::of(throng_restore_world, get(), bytes.data(), bytes.size());
  }
  Status restore(throng_character character, Bytes bytes) noexcept {
    return Status::of(throng_restore_character, get(), character, bytes.data(), bytes.size());
  }

  Status apply_moves(Characters characters, std::span<const throng_saved_move> moves) noexcept {
    if (moves.size() < characters.size()) return too_few_moves();
    return Status::of(throng_apply_moves, get(), characters.data(), characters.size(), moves.data());
  }
  Status record_moves(Characters characters, std::span<throng_saved_move> moves) const noexcept {
    if (moves.size() < characters.size()) return too_few_moves();
    return Status::of(throng_record_moves, get(), characters.data(), characters.size(), moves.data());
  }
  Status check_moves(Characters characters, std::span<const throng_saved_move> moves,
                     std::span<bool> mispredicted) const noexcept {
    if (moves.size() < characters.size()) return too_few_moves();
    if (mispredicted.size() < characters.size())
      return Status({THRONG_INVALID_ARGUMENT, "mispredicted is shorter than characters"});
    return Status::of(throng_check_moves, get(), characters.data(), characters.size(), moves.data(),
                      mispredicted.data());
  }
  Status apply_actions(throng_character character, std::span<const throng_action> actions) noexcept {
    return Status::of(throng_apply_actions, get(), character, actions.data(), actions.size());
  }
  Status correct(throng_character character, Bytes bytes, std::span<throng_saved_move> moves,
                 std::span<const throng_action> actions = {}) noexcept {
    return Status::of(throng_correct_with_actions, get(), character, bytes.data(), bytes.size(), moves.data(),
                      moves.size(), actions.data(), actions.size());
  }

  Status get_characters(Characters& characters) noexcept {
    return borrow<throng_character>(throng_get_characters, characters);
  }
  Status get_events(std::span<const throng_event>& events) noexcept {
    return borrow<throng_event>(throng_get_events, events);
  }
  Status get_moved(Characters& characters) noexcept {
    return borrow<throng_character>(throng_get_moved, characters);
  }

 private:
  static Status too_few_moves() noexcept {
    return Status({THRONG_INVALID_ARGUMENT, "moves is shorter than characters"});
  }

  static Status too_few_ignored() noexcept {
    return Status({THRONG_INVALID_ARGUMENT, "ignored is shorter than the queries"});
  }
  static const throng_character* or_null(Characters some) noexcept {
    return some.empty() ? nullptr : some.data();
  }

  template <class Given, class Function, class T, class... Arguments>
  Status borrow(Function function, std::span<const T>& array, Arguments... arguments) noexcept {
    const Given* data = nullptr;
    std::size_t count = 0;
    const Status status = Status::of(function, get(), arguments..., &data, &count);
    array = {static_cast<const T*>(data), count};
    return status;
  }

  struct Destroy {
    void operator()(throng_world* world) const noexcept { throng_destroy_world(world); }
  };
  std::unique_ptr<throng_world, Destroy> world_;
};

}  // namespace throng

#endif
