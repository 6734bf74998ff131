#include "engine/snapshot/profiles.h"

#include <span>
#include <string_view>

#include "engine/state/hash.h"
#include "engine/state/parameters.h"
#include "engine/state/presets.h"

namespace throng::engine {
namespace {

struct ReleasedPreset {
  const char* name;
  std::vector<std::pair<const char*, double>> numbers;
};

// These never change. A release whose presets differ adds its own.
std::vector<ReleasedPreset> released_presets() {
  // clang-format off
  return {{"third_person", {{"radius", 42}, {"half_height", 96}, {"face_movement", 1}, {"turn_rate", 540},
                            {"jump_speed", 600}, {"air_control", 0.2}}},
          {"pedestrian", {{"radius", 20}, {"half_height", 86}, {"mass", 75}, {"walk_speed", 134},
                          {"max_accel", 600}, {"step_height", 30}, {"face_movement", 1}, {"avoidance", 1},
                          {"avoid_horizon", 0.5}, {"slows_in_crowds", 1}, {"time_gap", 0.72},
                          {"stair_up_factor", 0.46}, {"stair_down_factor", 0.52}}}};
  // clang-format on
}

// What the host has set over the preset stays.
throng_profile_def taken_back(throng_profile_def def, const PresetChange& change) {
  for (std::size_t i = 0; const throng_parameter* parameter = parameter_at(i); ++i) {
    if (parameter_value(def, i) == parameter_value(change.now, i))
      set_parameter(def, parameter->name, parameter_value(change.then, i));
  }
  return def;
}

bool are_same(const throng_profile_def& a, const throng_profile_def& b) {
  return profiles_fingerprint({a}) == profiles_fingerprint({b});
}

}  // namespace

std::uint64_t profiles_fingerprint(const ProfileDefs& defs) {
  const throng_profile_def defaults = default_profile_def();
  Hash hash;
  for (const throng_profile_def& def : defs) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; const throng_parameter* parameter = parameter_at(i); ++i) {
      const double value = parameter_value(def, i);
      if (value == parameter_value(defaults, i)) continue;
      Hash entry;
      entry.add_each(Hash::of(std::as_bytes(std::span(std::string_view(parameter->name)))), value);
      sum += entry.bits();
    }
    hash.add(sum);
  }
  return hash.bits();
}

std::vector<PresetChange> preset_changes() {
  std::vector<PresetChange> changes;
  for (const auto& [name, numbers] : released_presets()) {
    PresetChange change{default_profile_def(), preset_named(name)};
    for (const auto& [parameter, value] : numbers) set_parameter(change.then, parameter, value);
    if (!are_same(change.then, change.now)) changes.push_back(change);
  }
  return changes;
}

// A profile does not say which preset it came from, so the choices are tried in turn.
std::optional<ProfileDefs> profiles_behind(std::uint64_t fingerprint, ProfileDefs defs,
                                           std::vector<PresetChange> (*changes)()) {
  constexpr int kMostTries = 4096;
  if (profiles_fingerprint(defs) == fingerprint) return defs;
  std::vector<ProfileDefs> choices;  // for each profile, with the one as it is last
  for (const std::vector<PresetChange> all = changes(); const throng_profile_def& def : defs) {
    ProfileDefs& own = choices.emplace_back();
    for (const PresetChange& change : all) {
      if (!are_same(def, taken_back(def, change))) own.push_back(taken_back(def, change));
    }
    own.push_back(def);
  }
  for (std::size_t attempt = 0; attempt < kMostTries; ++attempt) {
    std::size_t digits = attempt;
    for (std::size_t i = 0; i < defs.size(); digits /= choices[i++].size())
      defs[i] = choices[i][digits % choices[i].size()];
    if (digits > 0) break;
    if (profiles_fingerprint(defs) == fingerprint) return defs;
  }
  return std::nullopt;
}

}  // namespace throng::engine
