#include "tests/golden/rig.h"

#include <stdexcept>

namespace throng::golden {

void must(const Status& status) {
  if (!status) throw std::runtime_error(status.reason());
}

Rig::Rig(const throng_world_def& def) : def_(def) {
  must(create(def));
  throng_world_info info{};
  must(get_info(info));
  if (info.backend != def.backend)
    throw std::runtime_error("the world runs another backend than it was given");
  if (def.parallel_for != nullptr && info.threads != def.threads)
    throw std::runtime_error("the world does not use all of the host's threads");
}

std::vector<Point> Rig::scatter(std::size_t count, Point reach, Point centre) {
  std::vector<Point> points(count);
  for (Point& point : points) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      point[axis] = centre[axis] + between(-reach[axis], reach[axis]);
  }
  return points;
}

throng_body Rig::place(throng_shape shape, const throng_pose& pose, bool moving) {
  throng_body_def body_def = throng_default_body_def();
  body_def.shape = shape;
  body_def.pose = pose;
  body_def.moving = body_def.pushable = moving;
  throng_body body{};
  must(add_body(body_def, &body));
  return body;
}

throng_body Rig::place_box(Point half_size, const throng_pose& pose, bool moving) {
  throng_shape shape{};
  must(add_box({-half_size[0], -half_size[1], -half_size[2]}, half_size, shape));
  return place(shape, pose, moving);
}

throng_profile Rig::profile_with(Parameters parameters) {
  throng_profile_def profile_def = throng_default_profile_def();
  for (const auto& [name, value] : parameters)
    must(Status::of(throng_set_parameter, &profile_def, name, value));
  throng_profile profile{};
  must(add_profile(profile_def, profile));
  return profile;
}

std::vector<throng_character> Rig::spawn(throng_profile profile, std::size_t count, Point corner,
                                         double spacing) {
  std::size_t side = 1;
  while (side * side < count) ++side;
  std::vector<Point> places;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / side;
    places.push_back({corner[0] + spacing * static_cast<double>(i % side),
                      corner[1] + spacing * static_cast<double>(row), corner[2]});
  }
  std::vector<throng_character> added(count);
  must(add_characters(profile, each_of(places), added));
  return added;
}

void Rig::set(throng_field field, Group group, Point value) {
  must(write(field, group, source(value.data(), 0)));
}

void Rig::set_random(throng_field field, Group group, Point reach, Point centre) {
  must(write(field, group, each_of(scatter(group.size(), reach, centre))));
}

void Rig::toss(throng_field field, Group group, double share) {
  std::vector<Point> switches(group.size());
  for (Point& value : switches) value[0] = between(0, 1) < share ? 1 : 0;
  must(write(field, group, each_of(switches)));
}

void Rig::wander(Group group) {
  Random dice(ticks_ / 8);
  std::vector<Point> inputs(group.size());
  for (Point& input : inputs) input = {dice.between(-1, 1), dice.between(-1, 1), dice.between(-0.5, 0.5)};
  must(write(THRONG_MOVE_INPUT, group, each_of(inputs)));
}

void Rig::tick(double seconds) {
  must(step(seconds));
  ++ticks_;
  record_step();
}

void Rig::record_step() {
  std::uint64_t state = 0;
  must(hash_state(state));
  record_bytes(state);
  std::span<const throng_event> events;
  must(get_events(events));
  for (const throng_event& event : events) {
    record_bytes(event);
    trace_.events |= 1U << event.kind;
  }
  Group everyone;
  must(get_characters(everyone));
  std::vector<std::uint32_t> modes(everyone.size());
  must(read(THRONG_MODE, everyone, target(modes.data(), sizeof modes[0])));
  for (const std::uint32_t mode : modes) trace_.modes |= 1U << mode;
}

void Rig::record_fields(Group group) {
  std::vector<std::array<double, 4>> values(group.size());
  for (int number = 0; number <= THRONG_AIM_PITCH; ++number) {
    const auto field = static_cast<throng_field>(number);
    throng_field_info info{};
    info.size = sizeof info;
    if (!Status::of(throng_describe_field, field, &info) || !info.readable) continue;
    must(read(field, group, target(values[0].data(), sizeof values[0])));
    for (const auto& value : values) record_bytes(value);
  }
}

void Rig::record(std::span<const throng_hit> hits) {
  for (const throng_hit& hit : hits) {
    [this](const auto&... members) { (record_bytes(members), ...); }(
        hit.blocking, hit.start_overlap, hit.t, hit.depth, hit.location, hit.impact_point, hit.normal,
        hit.impact_normal, hit.body, hit.triangle);
  }
}

}  // namespace throng::golden
