// A snapshot still knows its profiles when a later version has changed a preset.
#include <gtest/gtest.h>

#include "engine/snapshot/profiles.h"
#include "engine/state/presets.h"

namespace throng::engine {
namespace {

throng_profile_def retuned(throng_profile_def def) {
  def.radius += 3;
  def.time_gap *= 2;
  return def;
}

std::vector<PresetChange> retuned_pedestrian() {
  return {{preset_named("pedestrian"), retuned(preset_named("pedestrian"))}};
}

// A host's own number over the preset, and another profile beside it.
ProfileDefs host_profiles(throng_profile_def pedestrian, float mass = 90) {
  pedestrian.mass = mass;
  return {preset_named("third_person"), pedestrian};
}

TEST(AChangedPreset, IsTakenBackToTheNumbersThatTheSnapshotHad) {
  const ProfileDefs then = host_profiles(preset_named("pedestrian"));
  const ProfileDefs found =
      profiles_behind(profiles_fingerprint(then), host_profiles(retuned(then[1])), retuned_pedestrian)
          .value_or(ProfileDefs{});
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].radius, then[1].radius);
  EXPECT_EQ(profiles_fingerprint(found), profiles_fingerprint(then));
}

TEST(AChangedPreset, DoesNotExcuseAChangeOfTheHostsOwn) {
  const ProfileDefs then = host_profiles(preset_named("pedestrian"));
  EXPECT_FALSE(
      profiles_behind(profiles_fingerprint(then), host_profiles(retuned(then[1]), 91), retuned_pedestrian));
}

}  // namespace
}  // namespace throng::engine
