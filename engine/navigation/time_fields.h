// For each set of goals that many pedestrians make for, how long it takes to get there from anywhere, given
// the crowd (Treuille, Cooper and Popović, 2006; Kretz and others, 2011).
//
// A round counts the congestion and then marches each field anew, both a slice in each step. Meanwhile the
// last round's times are used. All of it follows from whole-number sums over the world.
#pragma once

#include "engine/navigation/marching.h"
#include "engine/navigation/navigator.h"

namespace throng::engine {

class TimeFields {
 public:
  struct Field {
    std::uint32_t route, mesh;  // the route is the first that has these goals
    std::uint32_t most_nodes, work;
    bool is_marching;
    TravelTimes times;

    static auto members(auto& f) {
      return std::tie(f.route, f.mesh, f.most_nodes, f.work, f.is_marching, f.times);
    }
  };
  struct State {
    double wait = 0;          // s until the next round may begin
    std::uint64_t stamp = 0;  // the navigator's, for the marches
    bool has_begun = false;
    std::uint32_t parts = 0, counted = 0;  // of the crowd, whose congestion is counted one in each step
    std::uint32_t pace = 0;                // nodes a second
    jobs::List<Field> fields;              // in order of their goals' stamps, and then of mesh
    jobs::List<Congestion> congestion;     // by mesh

    static auto members(auto& s) {
      return std::tie(s.wait, s.stamp, s.has_begun, s.parts, s.counted, s.pace, s.fields, s.congestion);
    }
  };

  explicit TimeFields(const Navigator& navigator) : navigator_(navigator) {}

  // Before everyone is stepped.
  void advance(const Population& everyone, double seconds, jobs::Scheduler& scheduler);
  // Null if there are none.
  [[nodiscard]] const TravelTimes* times_for(const Route& route, const Profile& profile) const;
  // The route has changed.
  void forget(std::uint32_t route);

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] bool is_sound(const State& state) const;
  // `prepare` takes the memory, so that `restore` cannot fail.
  void prepare(const State& state);
  void restore();

 private:
  using Key = std::pair<std::uint64_t, std::uint32_t>;
  struct Tally {
    std::uint32_t route, mesh, followers;
  };

  [[nodiscard]] Key key_of(const auto& field) const {
    return {navigator_.route(field.route).stamp, field.mesh};
  }
  void count_followers(const Population& everyone);
  void begin_round(const Population& everyone, double seconds);
  void count_part(const Population& everyone);
  void march(std::size_t number, std::uint32_t work);

  const Navigator& navigator_;
  State state_, restored_;
  jobs::List<std::unique_ptr<March>> marches_;  // beside the fields
  bool are_marches_current_ = false;
  std::uint64_t revision_ = 0;           // the navigator's, when they last were
  jobs::List<std::uint32_t> followers_;  // by route and mesh
  jobs::List<Tally> tallies_;
};

}  // namespace throng::engine
