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
  // Those among whom it adds. Each of the peers adds every newcomer, so that all go on alike.
  struct Site {
    Characters& characters;
    Crowd& crowd;
    jobs::Scheduler& scheduler;
    jobs::Peers& peers;
    std::size_t room;  // for so many more, which it counts down
  };
  // Adds those who are due and have a free place after a step. `added` has room for them.
  void emit(double seconds, std::uint32_t route, Site& site, std::vector<CharacterRef>& added);

 private:
  [[nodiscard]] bool is_free(const Vec3d& place, const Crowd& crowd) const;
  void count_takers(const Site& site, std::size_t places, jobs::List<std::uint32_t>& takers) const;

  throng_emitter_def def_;
  const Profile* profile_;
  std::vector<Vec3d> places_;
};

}  // namespace throng::engine
