#include "tests/navigation/course.h"

#include <memory>

namespace throng::test {
namespace {

testing::AssertionResult failure_of(const Journey& journey) {
  const Vec3d& end = journey.end();
  return testing::AssertionFailure() << (journey.has_arrived ? "arrived" : "ended") << " at (" << end.x
                                     << ", " << end.y << ", " << end.z << ") after " << journey.walked()
                                     << " cm and " << journey.seconds << " s, with causes "
                                     << testing::PrintToString(journey.causes);
}

}  // namespace

Setting random_setting(Dice& dice) {
  return {dice.chance(0.4) ? 90.0 * dice.whole(0, 3) : dice.between(0, 360),
          dice.within(dice.one_of({0, 300, 300, 3e5})), dice.chance(0.5)};
}

double Journey::walked() const {
  double sum = 0;
  for (std::size_t i = 1; i < track.size(); ++i) sum += length(flat(track[i] - track[i - 1]));
  return sum;
}

double Journey::longest_move() const {
  double longest = 0;
  for (std::size_t i = 1; i < track.size(); ++i) longest = max(longest, length(track[i] - track[i - 1]));
  return longest;
}

double Journey::highest() const { return std::ranges::max(track, {}, &Vec3d::z).z; }

double Journey::crossing() const {
  const auto before = std::ranges::adjacent_find(
      track, [](const Vec3d& a, const Vec3d& b) { return (a.x < 0) != (b.x < 0); });
  return before == track.end() ? std::nan("") : before->y;
}

testing::AssertionResult Journey::arrives() const {
  return has_arrived && causes.empty() ? testing::AssertionSuccess() : failure_of(*this);
}

testing::AssertionResult Journey::arrives_within(double shortest) const {
  if (arrives() && walked() <= kDetour * shortest) return testing::AssertionSuccess();
  return failure_of(*this) << "; the shortest way is " << shortest << " cm";
}

testing::AssertionResult Journey::gives_up(const Causes& allowed) const {
  const bool holds = !has_arrived && causes.size() == 1 && std::ranges::count(allowed, causes[0]) > 0;
  return holds ? testing::AssertionSuccess() : failure_of(*this);
}

Course::Course(const Mesh& level, const Setting& given, const throng_profile_def& walker,
               const throng_world_def& def)
    : Stage(Mesh{}, def), setting(given) {
  if (level.triangle_count() > 0) build(level);
  must(add_profile(walker, profile));
}

throng_pose Course::pose_at(const Vec3d& offset) const {
  const Vec3d at = setting.to_world(offset);
  return {{at.x, at.y, at.z}, {0, 0, 0, 1}};
}

Points Course::in_world(Points places) const {
  for (Vec3d& place : places) place = setting.to_world(place);
  return places;
}

throng_body Course::build(const Mesh& mesh, throng_body_def def) {
  def.pose = pose_at({});
  return add(placed(mesh, setting.yaw), def);
}

throng_body Course::build_moving(const Mesh& mesh) {
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  return build(mesh, def);
}

void Course::place(throng_body body, const Vec3d& offset) { must(place_body(body, pose_at(offset))); }

void Course::move(throng_body body, const Vec3d& offset) {
  const throng_pose pose = pose_at(offset);
  must(move_bodies({&body, 1}, {&pose, 1}));
}

throng_link_def Course::link_def(throng_travel kind, const Vec3d& from, const Vec3d& to) const {
  throng_link_def def = throng_default_link_def();
  def.kind = kind;
  assign(def.from, setting.to_world(from));
  assign(def.to, setting.to_world(to));
  return def;
}

throng_link Course::link(const throng_link_def& def) {
  throng_link added{};
  must(Status::of(throng_add_link, get(), &def, &added));
  return added;
}

throng_area_def Course::area_def(const Vec3d& low, const Vec3d& high) const {
  throng_area_def def = throng_default_area_def();
  assign(def.corner, low);
  assign(def.opposite, high);
  assign(def.position, setting.origin);
  def.yaw = static_cast<float>(setting.yaw);
  return def;
}

throng_area Course::area(const Vec3d& low, const Vec3d& high, float cost, bool closed) {
  throng_area_def def = area_def(low, high);
  def.cost = cost;
  def.closed = closed;
  throng_area added{};
  must(Status::of(throng_add_area, get(), &def, &added));
  return added;
}

void Course::set_area(throng_area area, float cost, bool closed) {
  must(Status::of(throng_set_area, get(), area, cost, closed));
}

throng_goal Course::point(const Vec3d& place, double reach) const {
  const Vec3d at = setting.to_world(place);
  return {{at.x, at.y, at.z}, {at.x, at.y, at.z}, reach};
}

throng_route Course::route_to(const std::vector<throng_goal>& goals, throng_route next, bool leave) {
  throng_route_def def = route_def_of(goals, next);
  def.leave_on_arrival = leave;
  throng_route route{};
  must(add_route(def, route));
  return route;
}

throng_route Course::route_after(throng_character quarry, double reach, bool leave) {
  throng_route_def def = throng_default_route_def();
  def.quarry = quarry;
  def.quarry_reach = reach;
  def.leave_on_arrival = leave;
  throng_route route{};
  must(add_route(def, route));
  return route;
}

void Course::reroute(throng_route route, const std::vector<throng_goal>& goals, throng_route next) {
  const throng_route_def def = route_def_of(goals, next);
  must(Status::of(throng_change_route, get(), route, &def));
}

Party Course::enter_all(const Points& places) {
  Points hovering = in_world(places);
  for (Vec3d& place : hovering) place.z += kHover;
  Party added(places.size());
  must(add_characters(profile, tools::each_of<double>(hovering), added));
  return added;
}

void Course::follow(const Party& followers, throng_route route) {
  must(write(THRONG_ROUTE, followers, source(&route.number, 0)));
}

void Course::send(throng_character character, const Vec3d& goal) {
  if (setting.by_route) {
    follow({character}, route_to({point(goal)}));
  } else {
    set(THRONG_DESTINATION, character, setting.to_world(goal));
  }
}

throng_cause Course::cause(throng_character character) const {
  return static_cast<throng_cause>(number(THRONG_UNREACHABLE, character));
}

throng_travel Course::travel(throng_character character) const {
  return static_cast<throng_travel>(number(THRONG_TRAVEL, character));
}

Journey Course::watch(throng_character character, double seconds,
                      const std::function<void(double)>& before_tick) {
  Journey seen{{feet(character)}, {}, {}};
  while (!seen.has_arrived && seen.seconds < seconds - tick / 2) {
    if (before_tick) before_tick(seen.seconds);
    run(1, tick);
    seen.seconds += tick;
    for (const throng_event& event : events()) {
      if (event.character.index != character.index) continue;
      seen.has_arrived |= event.kind == THRONG_EVENT_ARRIVED;
      if (event.kind == THRONG_EVENT_UNREACHABLE) seen.causes.push_back(event.cause);
      if (event.kind == THRONG_EVENT_REMOVED) return seen;
    }
    seen.track.push_back(feet(character));
    seen.travels.push_back(travel(character));
  }
  return seen;
}

Journey Course::journey(const Vec3d& start, const Vec3d& goal, double seconds) {
  const throng_character character = enter(start);
  send(character, goal);
  return watch(character, seconds);
}

std::vector<throng_event> Course::gather(throng_event_kind kind, double seconds) {
  std::vector<throng_event> found;
  for (long left = std::lround(seconds / tick); left > 0; --left) {
    run(1, tick);
    for (const throng_event& event : events()) {
      if (event.kind == kind) found.push_back(event);
    }
  }
  return found;
}

std::vector<FoundPath> Course::paths(const Points& starts, const Points& goals) {
  const Points from = in_world(starts), to = in_world(goals);
  std::vector<throng_path> answers(starts.size());
  const throng_corner* corners = nullptr;
  std::size_t corner_count = 0;
  must(Status::of(throng_find_paths, get(), profile, tools::each_of<double>(from), tools::each_of<double>(to),
                  answers.size(), answers.data(), &corners, &corner_count));
  std::vector<FoundPath> found;
  for (const throng_path& answer : answers) {
    if (answer.first_corner + answer.corner_count > corner_count) throw std::out_of_range("a path's corners");
    const std::span own(corners + answer.first_corner, answer.corner_count);
    found.push_back({answer.cause, answer.length, {}, {own.begin(), own.end()}});
    for (const throng_corner& corner : own)
      found.back().points.push_back(setting.to_local(vector_of(corner.point)));
  }
  return found;
}

bool Course::can_reach(const Vec3d& start, const Vec3d& goal) {
  bool reachable = false;
  must(Status::of(throng_check_reachable, get(), profile, for_all(setting.to_world(start)),
                  for_all(setting.to_world(goal)), std::size_t{1}, &reachable));
  return reachable;
}

std::optional<Vec3d> Course::nearest(const Vec3d& place, double range) {
  const Vec3d asked = setting.to_world(place);
  Vec3d answer{};
  bool found = false;
  must(Status::of(throng_find_nearest_points, get(), profile, for_all(asked), std::size_t{1}, range,
                  target(&answer.x, sizeof answer), &found));
  if (found) return setting.to_local(answer);
  EXPECT_TRUE(is_near(answer, asked, 0));
  return std::nullopt;
}

Points Course::pick(const Points& starts, double range, std::uint64_t seed) {
  const Points from = in_world(starts);
  Points answers(starts.size()), picked;
  const auto found = std::make_unique<bool[]>(starts.size());
  must(Status::of(throng_pick_reachable_points, get(), profile, tools::each_of<double>(from), from.size(),
                  range, seed, tools::into<double>(answers), found.get()));
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (found[i]) picked.push_back(setting.to_local(answers[i]));
  }
  return picked;
}

throng_nav_hit Course::ray(const Vec3d& start, const Vec3d& end) {
  throng_nav_hit hit{};
  must(Status::of(throng_cast_nav_rays, get(), profile, for_all(setting.to_world(start)),
                  for_all(setting.to_world(end)), std::size_t{1}, &hit));
  assign(hit.point, setting.to_local(vector_of(hit.point)));
  assign(hit.normal, narrow(unturned(widen(vector_of(hit.normal)), direction_of(setting.yaw))));
  return hit;
}

std::uint64_t Course::bake() {
  std::uint64_t tiles = 0;
  const auto note = [](void* count, std::uint64_t done, std::uint64_t /*total*/) {
    *static_cast<std::uint64_t*>(count) = done;
    return true;
  };
  must(bake_navigation(profile, note, &tiles));
  return tiles;
}

std::vector<std::byte> Course::saved_bake() {
  const void* bytes = nullptr;
  std::size_t size = 0;
  must(Status::of(throng_save_navigation, get(), &bytes, &size));
  return {static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size};
}

std::vector<std::byte> Course::snapshot() {
  Bytes bytes;
  must(save(bytes));
  return {bytes.begin(), bytes.end()};
}

throng_route_def route_def_of(const std::vector<throng_goal>& goals, throng_route next) {
  throng_route_def def = throng_default_route_def();
  def.goals = goals.data();
  def.goal_count = goals.size();
  def.next = next;
  return def;
}

throng_profile_def pedestrian_profile() {
  throng_profile_def def = throng_default_profile_def();
  must(Status::of(throng_set_preset, &def, "pedestrian"));
  return def;
}

Mesh wall_with_doors(const std::vector<double>& middles, double width, double depth, double reach) {
  Mesh mesh;
  double from = -reach;
  for (const double middle : middles) {
    mesh.add_box({{-depth / 2, from, 0}, {depth / 2, middle - width / 2, 300}});
    from = middle + width / 2;
  }
  return mesh + box({-depth / 2, from, 0}, {depth / 2, reach, 300});
}

// The line through the posts, and the arcs, less what the ends save by leaving on a tangent.
double taut_length(const Vec3d& start, const Points& posts, const Vec3d& goal, double radius) {
  Points line{start};
  line.insert(line.end(), posts.begin(), posts.end());
  line.push_back(goal);
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3d leg = flat(line[i] - line[i - 1]);
    const bool is_end = i == 1 || i + 1 == line.size();
    sum += is_end ? sqrt(length_squared(leg) - square(radius)) + radius * std::asin(radius / length(leg))
                  : length(leg);
    if (i + 1 < line.size()) sum += radius * std::acos(dot(unit(leg), unit(flat(line[i + 1] - line[i]))));
  }
  return sum;
}

Points scattered(Dice& dice, std::size_t count, const Vec3d& low, const Vec3d& high) {
  Points places(count);
  for (Vec3d& place : places) place = {dice.between(low.x, high.x), dice.between(low.y, high.y), low.z};
  return places;
}

}  // namespace throng::test
