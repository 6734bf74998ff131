#include "tools/simulation/live_level.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "tools/limits.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// The engine would refuse it only on getting there, and the run's output would be lost.
void check_reach(const Body& body, const Scenario& scenario) {
  const double tick = 1 / scenario.tick_rate;
  const double end = min(body.until, scenario.duration) + tick;
  if (body.from >= end || (body.from <= 0 && !body.moves())) return;
  const auto [low, high] = body.shape->mesh.bounds();
  const Vec3d extent = times(max(magnitudes(low), magnitudes(high)), magnitudes(body.scale));
  const double across = length(flat(extent));
  const Vec3d reach = body.yaw == 0 && body.yaw_rate == 0 ? extent : Vec3d{across, across, extent.z};
  if (!is_within_coordinates(magnitudes(body.position) + reach))
    throw BadInput(body.origin, "reaches " + past(kCoordinateLimit));
  const double travel = body.reverse_every > 0 ? min(body.reverse_every, end) : end;
  if (!is_within_coordinates(magnitudes(body.position + body.velocity * travel) + reach))
    throw BadInput(body.origin + ".velocity", "would take the body " + past(kCoordinateLimit));
  const double swing = across * min(abs(body.yaw_rate) * tick * std::numbers::pi / 180, 2.0);
  if (length(body.velocity) * tick + swing > THRONG_MAX_SWEEP) {
    throw BadInput(body.origin + (swing > THRONG_MAX_SWEEP / 2 ? ".yaw_rate" : ".velocity"),
                   "would take the body " + past(kTravelLimit));
  }
}

}  // namespace

throng_mesh_def mesh_def_of(const Mesh& mesh) {
  throng_mesh_def def = throng_default_mesh_def();
  def.vertices = each_of<double>(mesh.vertices);
  def.vertex_count = mesh.vertices.size();
  def.indices = mesh.indices.data();
  def.triangle_count = mesh.triangle_count();
  return def;
}

LiveLevel::LiveLevel(World& world, const Scenario& scenario) : world_(world) {
  for (const Body& body : scenario.level) {
    check_reach(body, scenario);
    std::optional<throng_body> handle;
    if (body.is_there_at(0)) handle = add(body, 0);
    if (body.moves() || body.from > 0 || body.until != HUGE_VAL) changing_.push_back({&body, handle});
  }
  for (const Volume& volume : scenario.volumes) must(world.add_volume(volume.def), volume.origin);
}

bool LiveLevel::come_and_go(double time) {
  bool has_changed = false;
  for (auto& [body, handle] : changing_) {
    if (handle.has_value() == body->is_there_at(time)) continue;
    has_changed = true;
    if (handle) {
      must(world_.remove_body(*std::exchange(handle, std::nullopt)));
    } else {
      handle = add(*body, time);
    }
  }
  return has_changed;
}

void LiveLevel::advance(double start, double end) {
  come_and_go(start);
  for (const auto& [body, handle] : changing_) {
    if (!handle || !body->moves()) continue;
    const throng_pose pose = body->pose_at(end);
    must(world_.move_bodies({&*handle, 1}, {&pose, 1}), body->origin);
  }
}

throng_body LiveLevel::add(const Body& body, double time) {
  throng_body_def def = throng_default_body_def();
  def.shape = shape_of(body);
  def.pose = body.pose_at(time);
  assign(def.scale, body.scale);
  def.layer = body.layer;
  def.material = body.material;
  def.moving = body.moves();
  def.allows_step_up = body.allows_step_up;
  assign(def.surface_velocity, body.surface_velocity);
  def.friction = body.friction;
  throng_body handle{};
  must(world_.add_body(def, &handle), body.origin);
  entries_[handle.index] = &body;
  return handle;
}

throng_shape LiveLevel::shape_of(const Body& body) {
  const auto [place, is_new] = shapes_.try_emplace(body.shape.get());
  if (!is_new) return place->second;
  if (const std::optional<Heightfield>& field = body.shape->heightfield) {
    throng_heightfield_def def = throng_default_heightfield_def();
    def.columns = field->columns;
    def.rows = static_cast<std::uint32_t>(field->heights.size() / field->columns);
    def.heights.data = field->heights.data();
    std::ranges::copy(field->spacing, def.spacing);
    def.holes = field->holes.empty() ? nullptr : field->holes.data();
    must(world_.add_heightfield(def, place->second), body.origin);
  } else {
    throng_mesh_def def = mesh_def_of(body.shape->mesh);
    def.solid = body.shape->is_solid;
    must(world_.add_mesh(def, place->second), body.origin);
  }
  return place->second;
}

}  // namespace throng::tools
