#include "engine/api/host_space.h"

namespace throng::engine {

HostSpace::HostSpace(const throng_space& space)
    : vectors_(space, THRONG_QUANTITY_VECTOR, "def"),
      directions_(space, THRONG_QUANTITY_DIRECTION, "def"),
      scales_(space, THRONG_QUANTITY_SCALE, "def"),
      yaws_(space, THRONG_QUANTITY_YAW, "def"),
      rotations_(space, THRONG_QUANTITY_ROTATION, "def"),
      space_(space) {}

// One of 0 began with no defaults.
void HostSpace::require_unit(double defaults_unit, const char* kind) const {
  if (defaults_unit == unit() || defaults_unit == 0) return;
  throw Refusal("the definition's unit is " + number_text(defaults_unit) + " cm, but this world's is " +
                number_text(unit()) + " cm: start from throng_default_" + kind + "_def_for(world)");
}

collision::Pose HostSpace::pose(const std::string& name, const throng_pose& given) const {
  const Vec3d position = vector(name + ".position", given.position, THRONG_MAX_COORDINATE);
  const auto [x, y, z] = take(rotations_, given.rotation);
  const double w = given.rotation[3];
  const double size = sqrt(x * x + y * y + z * z + w * w);
  require_within(name + ".rotation's length", size, 1 - kQuaternionSlack, 1 + kQuaternionSlack);
  return {position, {{x / size, y / size, z / size}, w / size}};
}

void HostSpace::give(throng_hit& hit) const {
  give_length(hit.distance);
  give_length(hit.depth);
  for (double* point : {hit.start, hit.end, hit.location, hit.impact_point}) give_vector(point);
  for (float* normal : {hit.normal, hit.impact_normal}) give_direction(normal);
}

void HostSpace::give(throng_event& event) const {
  give_vector(event.point);
  for (float* vector : {event.velocity, event.motion, event.impulse}) give_vector(vector);
  for (float* normal : {event.normal, event.impact_normal}) give_direction(normal);
}

}  // namespace throng::engine
