// Watches each step of a seed, and puts what it sees before the judges. A fault throws a Failure.
#pragma once

#include "tests/soak/cast.h"
#include "tests/soak/episode.h"
#include "tests/soak/level.h"
#include "tests/soak/pairs.h"

namespace throng::soak {

// What a seed is asked for, and how far it has got.
struct Sitting {
  const EpisodeOptions& options;
  Tally tally{};
  int tick = 0;
};

// Steps everyone, or with that chance a random share of them in a random order. Yields who was stepped.
std::vector<throng_character> step_all_or_some(Worlds& worlds, Dice& dice, Characters everyone,
                                               double seconds, double chance_of_some);

class Umpire {
 public:
  Umpire(Worlds& worlds, const Level& level, Cast& cast, Sitting& sitting)
      : worlds_(worlds), level_(level), cast_(cast), sitting_(sitting) {}

  // After the host's commands.
  void before_step(double seconds);
  // Between before_step and the step.
  void move_by_hand(throng_character who, const Vec3d& displacement, bool slides);
  void after_step(Characters stepped);

  void record(std::uint32_t index, const Finding& finding, const Sighting& seen);

 private:
  void hear_events();
  void judge_alone(std::uint32_t index, const Sighting& after);
  void judge_pairs();
  [[nodiscard]] bool is_traced(std::uint32_t index) const;
  [[nodiscard]] std::string describe(const Sighting& seen) const;
  [[nodiscard]] std::string describe(const Passage& passage) const;

  Worlds& worlds_;
  const Level& level_;
  Cast& cast_;
  Sitting& sitting_;
  double seconds_ = 0;
  // By the handle's index. A passage with no profile is nobody's.
  std::vector<Journey> journeys_;
  std::vector<Passage> passages_;
};

}  // namespace throng::soak
