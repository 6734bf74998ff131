// What the soak can find, and what it counts instead. It does not see the moves that throng_correct replays,
// nor two characters that pass through each other within one tick.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace throng::soak {

enum class Verdict : std::uint8_t {
  kSound,
  // Excuses.
  kStuck,             // it began in the fixed level, in a mode with no sweeps, or near the moving body
  kCrushed,           // of moving bodies only
  kUnswept,           // mode none or nav walking
  kNotYetStepped,     // since the host placed it, or changed its profile, mode or state
  kPlacedOnFace,      // a crossing that starts with the centre on the face
  kMayHaveGoneRound,  // a tick's two ends cannot tell a detour from a tunnel
  kNoWayBack,         // it came through the air, or the straight way back is not walkable
  // Excuses for a pair.
  kStillParting,      // they overlapped before the step
  kShoved,            // by up to 15% of the smaller radius
  kMovedAside,        // one was being moved out of a third
  kFromAboveOrBelow,  // one began above the other, and either left the ground
  kStoodUp,           // the lower grew taller
  kHeadToFoot,        // at an edge that cannot be walked up
  kMovedByHost,       // in custom mode or none
  kMovedByBody,       // one began within reach of a body's move
  kPushedOutOfLevel,  // one began inside it
  kPutOnMesh,         // the first step of nav walking
  // Faults.
  kNotFinite,    // in a pose, an event or any field
  kPenetration,  // it ends a tick over 0.1 cm inside a body
  kTunnel,       // its centre changes sides of a sealed body, or goes straight through a face
  kTrapped,      // driven back the way it came, then in eight headings, it gets nowhere
  kOverlap,      // two who collide begin a tick apart, and end it over 0.1 cm deep
  kTwinDiffers,  // the scalar reference gives another hash, or other events
  kRefused,      // all of the soak's calls are valid
};

inline constexpr std::array kVerdictNames{"sound",
                                          "in the level, and reported stuck",
                                          "in a moving body, and reported crushed",
                                          "in mode none or nav walking",
                                          "placed by the host, and not yet stepped",
                                          "placed with its centre on a face",
                                          "may have gone round an open face",
                                          "held, with no walkable way back",
                                          "a pair that overlapped before the step",
                                          "a pair in which the heavier shoves",
                                          "a pair with one being moved out of a third",
                                          "a pair with one come from above or below",
                                          "a pair with one stood up under the other",
                                          "a pair head to foot at an edge",
                                          "a pair with one in custom mode or none",
                                          "a pair with one carried or pushed by a body",
                                          "a pair with one pushed out of the level",
                                          "a pair with one put onto the navigation mesh",
                                          "not finite",
                                          "penetration",
                                          "tunnel",
                                          "trapped",
                                          "overlap",
                                          "twin differs",
                                          "call refused"};

constexpr bool is_fault(Verdict verdict) { return verdict >= Verdict::kNotFinite; }

struct Finding {
  Verdict verdict = Verdict::kSound;
  std::string detail{};
};

struct Tally {
  std::uint64_t seeds = 0;
  std::uint64_t steps = 0;       // of one character each
  std::uint64_t twin_steps = 0;  // those of them that the reference repeated
  std::uint64_t recalls = 0;     // times that a character was asked to walk back
  std::uint64_t near_pairs = 0;  // that collide, began a step apart and ended it near
  std::array<std::uint64_t, kVerdictNames.size()> verdicts{};
  std::vector<std::string> faults;

  void add(const Tally& other) {
    seeds += other.seeds;
    steps += other.steps;
    twin_steps += other.twin_steps;
    recalls += other.recalls;
    near_pairs += other.near_pairs;
    for (std::size_t i = 0; i < verdicts.size(); ++i) verdicts[i] += other.verdicts[i];
    faults.insert(faults.end(), other.faults.begin(), other.faults.end());
  }
};

}  // namespace throng::soak
