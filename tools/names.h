// The words that files use for the API's enumerations, each in order of number.
#pragma once

#include <array>
#include <string_view>

namespace throng::tools {

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

inline constexpr auto kBackendNames = words("auto", "scalar", "sse4", "avx2", "avx512", "neon", "wasm");
inline constexpr auto kModeNames =
    words("none", "walking", "falling", "swimming", "flying", "custom", "nav_walking");
inline constexpr auto kGaitNames = words("none", "walking", "running", "sprinting");
inline constexpr auto kStanceNames = words("standing", "crouching");
inline constexpr auto kRotationNames = words("profile", "velocity_direction", "looking_direction");
inline constexpr auto kViewNames = words("third_person", "first_person");
inline constexpr auto kDirectionNames = words("forwards", "backwards");
inline constexpr auto kFootNames = words("left", "right");
inline constexpr auto kLocomotionModeNames = words("grounded", "falling", "ragdoll");
inline constexpr auto kLocomotionNames =
    words("not_moving", "moving", "pivot", "stop", "jump", "fall", "land", "ragdoll");
inline constexpr auto kPivotNames = words("lf_f", "lf_b", "lf_l", "lf_r", "rf_f", "rf_b", "rf_l", "rf_r");
inline constexpr auto kIdlePoseNames = words("n", "lf", "rf", "clf", "crf");
inline constexpr auto kRagdollNames =
    words("off", "flail", "tucked", "get_up_from_front", "get_up_from_back", "fall_out");
inline constexpr auto kMotionNames = words("constant", "radial", "move_to", "jump_arc");
inline constexpr auto kLinkNames = words("jump", "ladder");  // from THRONG_TRAVEL_JUMP
inline constexpr auto kCauseNames =
    words("none", "no way leads to its goal", "no ground at its goal", "nowhere to walk near it",
          "blocked on every way that it tried", "its goal is too far to search for", "its quarry has left");

}  // namespace throng::tools
