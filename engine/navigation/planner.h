// Rations searching, so that no tick is long however many ask for a path at once.
//
// A step's budget of work grows with the population. What a character gets follows from its id and from
// counts over the whole world, so it does not depend on threads, on storage or on who shares a process.
// Searches that are kept from one step to the next only save time: each can be made again from the state.
#pragma once

#include <unordered_map>

#include "engine/navigation/jumps.h"
#include "engine/navigation/parties.h"
#include "engine/navigation/search.h"
#include "engine/navigation/time_fields.h"

namespace throng::engine {

// A path may lead through water, and a swimmer keeps over it.
inline bool finds_way_in(Mode mode) { return is_grounded(mode) || mode == Mode::kSwimming; }

class Planner {
 public:
  // One route's search for one mesh, which saves its followers theirs.
  struct FieldState {
    std::uint32_t route, mesh;
    std::uint64_t stamp, work;

    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> key() const { return {route, mesh}; }
    static auto members(auto& f) { return std::tie(f.route, f.mesh, f.stamp, f.work); }
  };
  struct State {
    std::uint64_t round = 0;  // counts the steps in which someone wanted a path
    std::vector<FieldState> fields;
    TimeFields::State time_fields;

    static auto members(auto& s) { return std::tie(s.round, s.fields, s.time_fields); }
  };

  explicit Planner(const Navigator& navigator) : navigator_(navigator), time_fields_(navigator) {}

  // Those who are stepped, unless everyone is.
  using Some = std::optional<std::span<const CharacterRef>>;

  void begin_step(const Population& everyone, Some some, double seconds, jobs::Scheduler& scheduler);
  // Before one character is stepped as if it were alone.
  void begin_replay(double seconds);

  // In a step, any number of threads may call these four.
  // The work that a character may do now, or 0.
  [[nodiscard]] std::uint64_t turn_of(CharacterId id, std::uint8_t planning) const;
  // Null if there is none.
  [[nodiscard]] const Search* field_for(std::uint32_t route, const Profile& profile) const;
  // Until the next step.
  void keep_search(std::uint64_t key, std::unique_ptr<Search> search);
  std::unique_ptr<Search> take_search(std::uint64_t key);

  // These follow the whole crowd, so a step of only some leaves the first as it is and the others empty.
  [[nodiscard]] const TimeFields& time_fields() const { return time_fields_; }
  [[nodiscard]] const Parties& parties() const { return parties_; }
  [[nodiscard]] const Jumps& jumps() const { return jumps_; }

  [[nodiscard]] State state() const;
  [[nodiscard]] bool is_sound(const State& state) const;
  // `prepare` takes the memory, so that `restore` cannot fail.
  void prepare(const State& state) {
    fields_.reserve(state.fields.size());
    time_fields_.prepare(state.time_fields);
  }
  void restore(const State& state);
  void forget_fields_of(std::uint32_t route);

 private:
  struct Queue {
    std::uint64_t waiting = 0, searching = 0;

    [[nodiscard]] bool empty() const { return waiting + searching == 0; }
  };
  // Of those with a path that will do, and of those without.
  using Queues = std::array<Queue, 2>;

  struct Tally {
    std::uint32_t route, mesh;
    std::uint64_t followers;
    Queues queues;
  };
  struct Field {
    FieldState state;
    std::unique_ptr<Search> search;
    bool is_asked = false;  // in this step; otherwise its search may be out of date
    bool has_followers = false;
  };
  struct Ration {
    double share = 1;  // of those waiting who may begin
    std::uint64_t turn = 0;
  };
  using Searches =
      std::unordered_map<std::uint64_t, std::unique_ptr<Search>, std::hash<std::uint64_t>, std::equal_to<>,
                         jobs::ListAllocator<std::pair<const std::uint64_t, std::unique_ptr<Search>>>>;

  void count(const Block& block, std::size_t row);
  void count_follower(const Block& block, std::size_t row);
  void survey_crowd(const Population& everyone, bool is_everyone, double seconds, jobs::Scheduler& scheduler);
  void pool_counts(jobs::Peers& peers, bool& has_followers);
  void pool_tallies(jobs::Peers& peers);
  void bake_ahead(jobs::Scheduler& scheduler);
  void choose_fields(bool is_everyone);
  void grow_fields(std::uint64_t budget, jobs::Scheduler& scheduler);
  [[nodiscard]] std::size_t place_of_field(std::uint32_t route, std::uint32_t mesh) const;

  const Navigator& navigator_;
  TimeFields time_fields_;
  Parties parties_;
  Jumps jumps_;
  std::uint64_t round_ = 0;
  jobs::List<Field> fields_;  // in order of route and mesh
  std::array<Ration, 2> rations_{};

  Queues queues_{};
  bool is_route_asked_ = false;
  struct Counted {
    std::uint32_t route;
    const Profile* profile;
    Tally* tally;
  } counted_{};
  jobs::List<Tally> tallies_;
  jobs::List<std::uint32_t> last_tally_;  // by route; only a guess
  struct Extent {
    std::uint64_t trips = 0;
    collision::BoxOf<double> box{}, baked{};
  };
  jobs::List<Extent> extents_;  // by mesh, of the trips that are waiting

  std::mutex keeping_;
  Searches kept_, kept_before_;
};

}  // namespace throng::engine
