#include "tests/support/scenes.h"

#include <algorithm>
#include <cmath>

#include "simd/angles.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::test {

Mesh operator+(Mesh a, const Mesh& b) {
  a.add(b);
  return a;
}

Mesh box(const Vec3d& low, const Vec3d& high) {
  Mesh mesh;
  mesh.add_box({low, high});
  return mesh;
}

Mesh quad(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  Mesh mesh;
  mesh.add_quad(a, b, c, d);
  return mesh;
}

Mesh ground(double half_size) { return box({-half_size, -half_size, -50}, {half_size, half_size, 0}); }

Mesh wall(const Vec3d& from, const Vec3d& to, double height) {
  return quad(from, to, to + Vec3d{0, 0, height}, from + Vec3d{0, 0, height});
}

Mesh ramp(double degrees, double length, double half_width) {
  const Vec3d way = direction_of(degrees) * length;
  return extruded({{0, 0, 0}, {way.x, 0, way.y}}, half_width);
}

Mesh stairs(int count, double rise, double run) {
  Mesh mesh;
  for (int i = 0; i < count; ++i) mesh.add_box({{i * run, -200, i * rise}, {900, 200, (i + 1) * rise}});
  return mesh;
}

Mesh extruded(const std::vector<Vec3d>& outline, double half_width) {
  const Vec3d side{0, half_width, 0};
  Mesh mesh;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    mesh.add_quad(outline[i - 1] - side, outline[i] - side, outline[i] + side, outline[i - 1] + side);
  }
  return mesh;
}

Mesh divided(const Mesh& mesh, int cuts) {
  Mesh fine;
  for (std::size_t t = 0; t < mesh.triangle_count(); ++t) {
    const std::array<Vec3d, 3> corners = mesh.triangle(t);
    const auto at = [&](int i, int j) {
      return (corners[0] * (cuts - i - j) + corners[1] * i + corners[2] * j) * (1.0 / cuts);
    };
    for (int i = 0; i < cuts; ++i) {
      for (int j = 0; i + j < cuts; ++j) {
        fine.add_triangle(at(i, j), at(i + 1, j), at(i, j + 1));
        if (i + j + 1 < cuts) fine.add_triangle(at(i + 1, j), at(i + 1, j + 1), at(i, j + 1));
      }
    }
  }
  return fine;
}

Mesh placed(Mesh mesh, double yaw, const Vec3d& position) {
  mesh.place({1, 1, 1}, yaw, position);
  return mesh;
}

tools::Body body_of(const Mesh& mesh) { return {tools::Shape{mesh}, "a body"}; }

tools::Body moving(const Mesh& mesh, const Vec3d& velocity, double yaw_rate, double reverse_every) {
  tools::Body body = body_of(mesh);
  body.velocity = velocity;
  body.yaw_rate = yaw_rate;
  body.reverse_every = reverse_every;
  return body;
}

throng_volume_def volume(const Vec3d& low, const Vec3d& high, bool water) {
  throng_volume_def def = throng_default_volume_def();
  assign(def.corner, low);
  assign(def.opposite, high);
  def.water = water;
  return def;
}

double tangent(double degrees) { return std::tan(degrees * kPi / 180); }

Command once(throng_field field, const Vec3d& value, double at) {
  return {.at = at, .once = {{field, value}}};
}
Command hold(throng_field field, const std::optional<Vec3d>& value, double at) {
  return {.at = at, .held = {{field, value}}};
}
Command go(const Vec3d& velocity, double at) { return hold(THRONG_REQUEST_VELOCITY, velocity, at); }
Command let_go(double at) { return hold(THRONG_REQUEST_VELOCITY, std::nullopt, at); }
Command push(const Vec3d& input, double at) { return hold(THRONG_MOVE_INPUT, input, at); }
Command jump(bool down, double at) { return once(THRONG_JUMP, {down ? 1.0 : 0.0, 0, 0}, at); }
Command crouch(bool down, double at) { return once(THRONG_CROUCH, {down ? 1.0 : 0.0, 0, 0}, at); }
Command set_velocity(const Vec3d& velocity, double at) { return once(THRONG_VELOCITY, velocity, at); }
Command set_mode(throng_mode mode, double at) {
  return once(THRONG_MODE, {static_cast<double>(mode), 0, 0}, at);
}

throng_profile_def direct_profile() {
  throng_profile_def profile = throng_default_profile_def();
  profile.request_uses_accel = false;
  profile.walk_speed = THRONG_MAX_SPEED;
  return profile;
}

throng_profile_def profile_with(std::initializer_list<std::pair<const char*, double>> parameters) {
  throng_profile_def def = throng_default_profile_def();
  def.collide_characters = false;
  for (const auto& [name, value] : parameters)
    tools::must(Status::of(throng_set_parameter, &def, name, value));
  return def;
}

std::vector<throng_event> Track::events_of(throng_event_kind kind) const {
  std::vector<throng_event> found = events;
  std::erase_if(found, [=](const throng_event& event) { return event.kind != kind; });
  return found;
}

Track Track::since(double time) const {
  return {{std::ranges::lower_bound(*this, time - 1e-6, {}, &Row::time), end()}};
}

double Track::highest() const {
  return std::ranges::max(*this, {}, [](const Row& row) { return row.position.z; }).position.z;
}

double Track::lowest() const {
  return std::ranges::min(*this, {}, [](const Row& row) { return row.position.z; }).position.z;
}

double Track::most(const std::function<double(const Vec3d&)>& measure) const {
  EXPECT_GE(size(), 2U);
  double largest = -HUGE_VAL;
  for (std::size_t i = 1; i < size(); ++i)
    largest = max(largest, measure(at(i).position - at(i - 1).position));
  return largest;
}

double Track::top_ground_speed() const {
  return most([](const Vec3d& move) { return length(flat(move)); }) / (at(1).time - at(0).time);
}

double Track::landing_time() const {
  const auto last_in_air =
      std::ranges::adjacent_find(*this, [](const Row& a, const Row& b) { return !a.walking && b.walking; });
  return last_in_air == end() ? -1 : std::next(last_in_air)->time;
}

testing::AssertionResult Track::always_walks() const {
  const auto off = std::ranges::find(begin() + 1, end(), false, &Row::walking);
  if (off == end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "not walking at " << off->time << " s";
}

testing::AssertionResult Track::is_still_after(double time) const {
  constexpr double kStill = 0.02;
  const double largest = since(time).most([](const Vec3d& move) { return length(move); });
  if (largest <= kStill) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "moves " << largest << " cm in a tick after " << time << " s";
}

testing::AssertionResult Track::has_settled_after(double time) const {
  constexpr double kCreep = 5;  // cm/s
  const Track last = since(time);
  const Vec3d way = unit(last.end_point() - last.front().position);
  const bool goes_one_way = last.most([&](const Vec3d& move) { return -dot(move, way); }) < 0;
  return goes_one_way && last.top_ground_speed() < kCreep ? testing::AssertionSuccess()
                                                          : is_still_after(time);
}

tools::Scenario Solo::scenario() const {
  tools::Scenario scenario;
  scenario.tick_rate = rate;
  scenario.duration = seconds;
  if (level.triangle_count() > 0) scenario.level.push_back(body_of(level));
  scenario.level.insert(scenario.level.end(), bodies.begin(), bodies.end());
  for (const throng_volume_def& volume : volumes) scenario.volumes.push_back({volume, "a volume"});
  scenario.profiles = {profile};
  tools::Group& character = scenario.groups.emplace_back();
  character.places = {start};
  character.script = script;
  return scenario;
}

Track Solo::run() const {
  const tools::Scenario described = scenario();
  tools::Simulation simulation(described, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
  Track track;
  for (const std::uint64_t ticks = tools::tick_count(described);; simulation.tick()) {
    const tools::Poses& poses = simulation.poses();
    track.push_back({simulation.time(), poses.positions[0], widen(poses.velocities[0]), poses.yaws[0],
                     poses.modes[0] == THRONG_MODE_WALKING, poses.modes[0],
                     simulation.numbers(THRONG_HALF_HEIGHT)[0]});
    std::span<const throng_event> events;
    tools::must(simulation.world().get_events(events));
    track.events.insert(track.events.end(), events.begin(), events.end());
    if (simulation.ticks_done() == ticks) return track;
  }
}

Track Solo::run_placed(double yaw, const Vec3d& position) const {
  const Vec3d facing = direction_of(yaw);
  Solo moved = *this;
  moved.level = placed(level, yaw, position);
  moved.start = turned(start, facing) + position;
  for (Command& command : moved.script) {
    for (auto* settings : {&command.once, &command.held}) {
      for (auto& [field, value] : *settings) {
        const bool is_vector =
            field == THRONG_MOVE_INPUT || field == THRONG_VELOCITY || field == THRONG_REQUEST_VELOCITY;
        if (is_vector && value) value = turned(*value, facing);
      }
    }
  }
  Track track = moved.run();
  for (Row& row : track) {
    row.position = turned(row.position - position, direction_of(-yaw));
    row.velocity = turned(row.velocity, direction_of(-yaw));
  }
  return track;
}

testing::AssertionResult is_between(double value, double least, double most) {
  if (value >= least && value <= most) return testing::AssertionSuccess();
  return testing::AssertionFailure() << value << " is not in [" << least << ", " << most << "]";
}

testing::AssertionResult is_near(const Vec3d& value, const Vec3d& right, double slack) {
  if (length(value - right) <= slack) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << value.x << ", " << value.y << ", " << value.z
                                     << ") is not within " << slack << " of (" << right.x << ", " << right.y
                                     << ", " << right.z << ")";
}

}  // namespace throng::test
