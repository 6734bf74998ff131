// How a snapshot knows its profiles, although a host that sets up a preset by name may get other numbers from
// a later version.
#pragma once

#include <throng/throng.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::engine {

using ProfileDefs = std::vector<throng_profile_def>;

// Parameters at their defaults are left out, so new ones in later versions change nothing.
std::uint64_t profiles_fingerprint(const ProfileDefs& defs);

struct PresetChange {
  throng_profile_def then, now;
};

// Each preset that differs from what a release had.
std::vector<PresetChange> preset_changes();

// The profiles with this fingerprint: `defs`, with any of them taken back to a released preset's numbers.
std::optional<ProfileDefs> profiles_behind(std::uint64_t fingerprint, ProfileDefs defs,
                                           std::vector<PresetChange> (*changes)() = preset_changes);

}  // namespace throng::engine
