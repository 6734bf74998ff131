// The reader of saved bakes. An input is a list of edits to a real one, so the corpus does not go stale. The
// checksum is then repaired, so that the edits reach the parser, and whatever loads is put to use.
#include "engine/state/hash.h"
#include "tests/fuzz/edits.h"
#include "tests/fuzz/nav_checks.h"

namespace throng::fuzz {
namespace {

using test::Yard;

Bytes saved_bake(Yard& yard) {
  World::Bytes bytes;
  Yard::require(yard.save_navigation(bytes));
  return {bytes.begin(), bytes.end()};
}

Bytes whole_bake() {
  Yard yard(one_thread());
  for (const throng_profile profile : {yard.plain, yard.pedestrian})
    Yard::require(yard.bake_navigation(profile));
  return saved_bake(yard);
}

// With `fits`, the size is repaired too.
void repair_checksum(Bytes& bytes, bool fits) {
  constexpr std::size_t kSizeAt = 12, kSumAt = 20, kContentsAt = 28;
  if (bytes.size() < kContentsAt) return;
  if (fits) put(bytes, kSizeAt, std::uint64_t{bytes.size() - kContentsAt});
  put(bytes, kSumAt, engine::Hash::of(std::span(bytes).subspan(kContentsAt)));
}

void ask_everything(Yard& yard, throng_profile profile) {
  // Round the wall, onto the kerb, onto the wall, and across the seams between tiles.
  constexpr std::size_t kTrips = 4;
  static constexpr double kStarts[kTrips][3]{{400, 1500, 0}, {2200, 2200, 0}, {500, 400, 0}, {2200, 300, 0}};
  static constexpr double kEnds[kTrips][3]{{1500, 1500, 0}, {800, 500, 20}, {925, 900, 300}, {300, 2200, 0}};
  const throng_source starts = source(kStarts[0], sizeof kStarts[0]),
                      ends = source(kEnds[0], sizeof kEnds[0]);

  std::array<throng_path, kTrips> paths{};
  std::span<const throng_corner> corners;
  Yard::require(yard.find_paths(profile, starts, ends, paths, corners));
  check_paths(paths, corners);

  std::array<bool, kTrips> found{};
  std::array<double, 3 * kTrips> numbers{};
  const throng_target points = target(numbers.data(), 3 * sizeof(double));
  Yard::require(yard.check_reachable(profile, starts, ends, found));
  Yard::require(yard.find_nearest_points(profile, ends, 500, points, found));
  check(are_finite(numbers), "a nearest point is not finite");
  Yard::require(yard.pick_reachable_points(profile, starts, 3000, 0, points, found));
  check(are_finite(numbers), "a random point is not finite");

  std::array<throng_nav_hit, kTrips> hits{};
  Yard::require(yard.cast_nav_rays(profile, starts, ends, hits));
  std::ranges::for_each(hits, check_nav_hit);

  std::span<const throng_nav_polygon> polygons;
  std::span<const double> coordinates;
  Yard::require(yard.get_nav_mesh(profile, polygons, coordinates));
  check_nav_mesh(polygons, coordinates);
}

// A crate and a door are cut into the tiles that were loaded.
void change_the_level(Yard& yard) {
  throng_body_def crate = throng_default_body_def();
  crate.shape = yard.crate;
  crate.pose.position[0] = crate.pose.position[1] = 1300;
  Yard::require(yard.add_body(crate));
  throng_area_def door = throng_default_area_def();
  std::ranges::copy(std::array{900, 1700, -10}, door.corner);
  std::ranges::copy(std::array{950, 2000, 100}, door.opposite);
  door.closed = true;
  Yard::require(yard.add_area(door));
}

void use(Yard& yard, bool changes_the_level) {
  Yard::require(Yard(one_thread()).load_navigation(saved_bake(yard)));
  if (changes_the_level) change_the_level(yard);
  for (const throng_profile profile : {yard.plain, yard.pedestrian}) ask_everything(yard, profile);
  yard.send_off();
  yard.set(THRONG_MODE, Yard::kRunner, {THRONG_MODE_NAV_WALKING});
  for (int tick = 0; tick < 4; ++tick) {
    yard.give_orders();
    Yard::require(yard.step(0.25));
  }
  check_all_is_finite(yard);
}

void run(Choices choices) {
  static const Bytes original = whole_bake();
  const bool changes_the_level = choices.flag(), fits = !choices.rarely();
  Bytes bytes = original;
  for (int edits = 0; edits < 32 && choices.are_left() && !bytes.empty(); ++edits) edit(bytes, choices);
  const bool is_unedited = bytes == original;
  repair_checksum(bytes, fits);
  bytes.shrink_to_fit();

  Yard yard(one_thread());
  const Bytes bake_before = saved_bake(yard), world_before = yard.saved();
  const Status status = yard.load_navigation(bytes);
  if (status) return use(yard, changes_the_level);
  check(!is_unedited, "the checksum was repaired wrongly");
  check(status.code() == THRONG_BAD_BAKE, status.reason());
  check(saved_bake(yard) == bake_before && yard.saved() == world_before, "a refused bake changed the world");
}

}  // namespace
}  // namespace throng::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  throng::fuzz::run({data, size});
  return 0;
}
