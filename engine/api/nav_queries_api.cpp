// Questions about a navigation mesh, in bulk.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "simd/splitmix.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr std::size_t kQuestionsInRun = 16;

std::vector<Vec3d> checked_points(const throng_world& world, const throng_source& points, std::size_t count,
                                  const char* name) {
  return checked_vectors(world.space, points, count, name, THRONG_MAX_COORDINATE);
}

// Calls `answer(i, worker)` for each question. Those of a run are answered in order.
template <class Answer>
void answer_each(World& world, std::size_t count, const Answer& answer) {
  world.scheduler().for_each(
      (count + kQuestionsInRun - 1) / kQuestionsInRun, [&](std::size_t run, std::size_t worker) {
        for (std::size_t i = run * kQuestionsInRun; i < std::min(count, (run + 1) * kQuestionsInRun); ++i)
          answer(i, worker);
      });
}

// `find(i, point, worker)` gives a point or nothing, in which case the one that was asked about stands.
template <class Find>
void find_points(throng_world& world, std::vector<Vec3d> points, const throng_target& given, const char* name,
                 bool* found, const Find& find) {
  const throng_target target = world.space.of(given);
  require_array(found, points.size(), "found");
  const Conversion conversion(target.space, THRONG_QUANTITY_VECTOR, name);
  with_number_type(target.type, name, [&]<class T>(T) {
    if (!std::is_floating_point_v<T>) throw Refusal(std::string(name) + ".type must be float or double");
    check_target(target, points.size(), 3 * sizeof(T), name);
  });
  answer_each(world, points.size(), [&](std::size_t i, std::size_t worker) {
    const std::optional<Vec3d> point = find(i, points[i], worker);
    found[i] = point.has_value();
    points[i] = point.value_or(points[i]);
  });
  with_number_type(target.type, name, [&]<class T>(T) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Numbers<3> xyz{points[i].x, points[i].y, points[i].z};
      store_element<T, 3>(target, i, conversion, xyz.data());
    }
  });
}

}  // namespace

throng_status throng_find_paths(throng_world* world, throng_profile profile, throng_source starts,
                                throng_source goals, size_t count, throng_path* paths,
                                const throng_corner** corners, size_t* corner_count, throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    const std::vector<Vec3d> from = checked_points(*world, starts, count, "starts");
    const std::vector<Vec3d> to = checked_points(*world, goals, count, "goals");
    require_array(paths, count, "paths");
    required(corners, "corners");
    required(corner_count, "corner_count");
    std::vector<PathScratch> scratch(world->threads());
    std::vector<std::vector<throng_corner>> runs(count / kQuestionsInRun + 1);
    answer_each(*world, count, [&](std::size_t i, std::size_t worker) {
      paths[i] = find_path(mesh, from[i], to[i], scratch[worker], &runs[i / kQuestionsInRun]);
    });
    std::vector<throng_corner> all;
    for (const std::vector<throng_corner>& run : runs) all.insert(all.end(), run.begin(), run.end());
    for (std::size_t i = 1; i < count; ++i)
      paths[i].first_corner = paths[i - 1].first_corner + paths[i - 1].corner_count;
    for (throng_path& path : std::span(paths, count)) world->space.give_length(path.length);
    for (throng_corner& corner : all) world->space.give_vector(corner.point);
    world->corners = std::move(all);
    *corners = world->corners.data();
    *corner_count = world->corners.size();
  });
}

throng_status throng_check_reachable(throng_world* world, throng_profile profile, throng_source starts,
                                     throng_source goals, size_t count, bool* reachable,
                                     throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    const std::vector<Vec3d> from = checked_points(*world, starts, count, "starts");
    const std::vector<Vec3d> to = checked_points(*world, goals, count, "goals");
    require_array(reachable, count, "reachable");
    std::vector<PathScratch> scratch(world->threads());
    answer_each(*world, count, [&](std::size_t i, std::size_t worker) {
      reachable[i] = find_path(mesh, from[i], to[i], scratch[worker], nullptr).cause == THRONG_CAUSE_NONE;
    });
  });
}

throng_status throng_find_nearest_points(throng_world* world, throng_profile profile, throng_source points,
                                         size_t count, double range, throng_target nearest, bool* found,
                                         throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    const double within = world->space.length("range", range, 0, THRONG_MAX_NAV_RANGE);
    find_points(*world, checked_points(*world, points, count, "points"), nearest, "nearest", found,
                [&](std::size_t /*i*/, const Vec3d& point, std::size_t /*worker*/) {
                  std::optional<NavPlace> place = mesh.nearest(point, within, true);
                  if (!place) place = mesh.nearest(point, within);
                  return place ? std::optional(place->point) : std::nullopt;
                });
  });
}

throng_status throng_pick_reachable_points(throng_world* world, throng_profile profile, throng_source starts,
                                           size_t count, double range, uint64_t seed, throng_target points,
                                           bool* found, throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    constexpr double kMostTilesOut = 256;
    const double within = world->space.length(
        "range", range, 0, min(THRONG_MAX_NAV_RANGE, kMostTilesOut * mesh.size().tile_width()));
    std::vector<PointPicker> pickers(world->threads(), {mesh, within});
    find_points(*world, checked_points(*world, starts, count, "starts"), points, "points", found,
                [&](std::size_t i, const Vec3d& start, std::size_t worker) {
                  return pickers[worker].pick(start, splitmix64(seed) + i);
                });
  });
}

throng_status throng_cast_nav_rays(throng_world* world, throng_profile profile, throng_source starts,
                                   throng_source ends, size_t count, throng_nav_hit* hits,
                                   throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    const std::vector<Vec3d> from = checked_points(*world, starts, count, "starts");
    const std::vector<Vec3d> to = checked_points(*world, ends, count, "ends");
    require_array(hits, count, "hits");
    for (std::size_t i = 0; i < count; ++i)
      MemberCheck{"ends", i}("'s distance from its start",
                             length(flat(to[i] - from[i])) / world->space.unit(), 0,
                             THRONG_MAX_NAV_RANGE / world->space.unit());
    answer_each(*world, count, [&](std::size_t i, std::size_t /*worker*/) {
      cast_nav_ray(mesh, from[i], to[i], hits[i]);
      world->space.give_vector(hits[i].point);
      world->space.give_direction(hits[i].normal);
    });
  });
}

throng_status throng_get_nav_mesh(throng_world* world, throng_profile profile,
                                  const throng_nav_polygon** polygons, size_t* polygon_count,
                                  const double** vertices, size_t* vertex_count, throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    required(polygons, "polygons");
    required(polygon_count, "polygon_count");
    required(vertices, "vertices");
    required(vertex_count, "vertex_count");
    world->mesh = list_mesh(mesh, world->navigator().bake(mesh, kAllOfSpace, world->scheduler()));
    for (std::size_t i = 0; i < world->mesh.vertices.size(); i += 3)
      world->space.give_vector(&world->mesh.vertices[i]);
    *polygons = world->mesh.polygons.data();
    *polygon_count = world->mesh.polygons.size();
    *vertices = world->mesh.vertices.data();
    *vertex_count = world->mesh.vertices.size() / 3;
  });
}
