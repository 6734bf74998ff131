// A source of characters.
#pragma once

#include <vector>

#include "engine/crowd/crowd.h"

namespace throng::engine {

class Emitter {
 public:
  struct State {
    double rate, wait, due;
    std::uint64_t count, next_place;
    static auto members(auto& s) { return std::tie(s.rate, s.wait, s.due, s.count, s.next_place); }
  } state;

  Emitter(const throng_emitter_def& def, const Profile& profile, std::vector<Vec3d> places)
      : state{def.rate, def.start, def.rate > 0 ? 1.0 : 0.0, 0, 0},
        def_(def),
        profile_(&profile),
        places_(std::move(places)) {}

  [[nodiscard]] const throng_emitter_def& def() const { return def_; }
  [[nodiscard]] const std::vector<Vec3d>& places() const { return places_; }

  // No fewer than emit() will add.
  [[nodiscard]] std::size_t most_due(double seconds) const;
  // Adds those who are due and have room after a step. `characters` and `added` have room.
  void emit(double seconds, std::uint32_t route, Characters& characters, Crowd& crowd,
            jobs::Scheduler& scheduler, std::vector<CharacterRef>& added);

 private:
  [[nodiscard]] bool is_free(const Vec3d& place, const Crowd& crowd) const;

  throng_emitter_def def_;
  const Profile* profile_;
  std::vector<Vec3d> places_;
};

}  // namespace throng::engine
