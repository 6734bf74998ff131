// A level, the characters in it, and the threads that move them. Callers have checked every argument.
#pragma once

#include <throng/throng.h>

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "collision/shapes/box_tree.h"
#include "engine/crowd/gates.h"
#include "engine/errors/refusal.h"
#include "engine/events/event_log.h"
#include "engine/events/triggers.h"
#include "engine/level/surroundings.h"
#include "engine/navigation/planner.h"
#include "engine/queries/character_queries.h"
#include "engine/state/character.h"
#include "engine/state/characters.h"
#include "engine/world/emitter.h"
#include "jobs/reserve.h"
#include "jobs/scheduler.h"

namespace throng::engine {

class BlockStepper;
struct Tick;
struct HostMove;
struct HostQueries;

class World {
 public:
  World(simd::Backend backend, std::size_t threads, jobs::HostThreads host_threads,
        std::shared_ptr<FixedLevel> level, std::shared_ptr<TileStore> tiles);
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] simd::Backend backend() const { return backend_; }
  [[nodiscard]] std::size_t threads() const { return scheduler_.threads(); }

  [[nodiscard]] Surroundings& surroundings() { return surroundings_; }
  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }
  [[nodiscard]] collision::TreeBuilder& trees() { return trees_; }

  // Makes it one process's part of a world that the peers share. Each has the whole level and the same
  // profiles, routes, gates and emitters, but only its own characters. It keeps the newcomers whose places
  // are `is_own`. Whole steps, hashing, saving and restoring are then collective, and no other call sees the
  // peers' characters.
  void join(jobs::Peers& peers, std::function<bool(const Vec3d&)> is_own);
  [[nodiscard]] jobs::Peers& peers() const { return *peers_; }
  // It also gives every peer the tables that any has.
  Population count_population();
  [[nodiscard]] std::uint64_t hash() const;

  const Profile& add_profile(const throng_profile_def& def);
  // Null if there is none with this number.
  [[nodiscard]] const Profile* find_profile(std::uint32_t number) const;

  [[nodiscard]] Characters& characters() { return characters_; }
  [[nodiscard]] const Characters& characters() const { return characters_; }

  [[nodiscard]] Navigator& navigator() { return navigator_; }
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  [[nodiscard]] Planner& planner() { return planner_; }
  // Lets characters have goals, and walk on the mesh.
  void provide_navigation() { characters_.provide({.steering = true}); }
  // Its followers take up the new goals. With none, it is removed.
  void replace_route(std::uint32_t number, Route route);

  [[nodiscard]] std::vector<Emitter>& emitters() { return emitters_; }
  [[nodiscard]] Gates& gates() { return gates_; }
  [[nodiscard]] Triggers& triggers() { return triggers_; }

  // Runs a change that cannot be undone, with the reserve to finish on. If even that runs out, it mends
  // everyone and throws Incomplete.
  template <class Change>
  void commit(const Change& change) {
    reserve_.renew();
    const jobs::Reserve::Use use(&reserve_);
    try {
      change();
    } catch (const std::bad_alloc&) {
      mend_everyone();
      throw Incomplete();
    } catch (...) {
      mend_everyone();
      throw;
    }
  }

  // Finds the modes of characters that have just been added or teleported. Each may be listed only once.
  void receive(std::span<const CharacterRef> arrivals);

  void cast(const HostQueries& asked, throng_hit* hits);
  std::vector<throng_touch> overlap(const HostQueries& asked, std::uint32_t* counts);
  // `ignored` is null, or has one for each point.
  std::vector<throng_touch> find_nearest(std::span<const Vec3d> points, const throng_character* ignored,
                                         const CharacterQueries::Range& range, std::uint32_t* counts);

  // Each character may be listed only once.
  void move(std::span<const HostMove> moves);

  void solve_legs(std::span<const throng_leg> legs, throng_leg_pose* poses);

  void step(double seconds);
  // Each character may be listed only once.
  void step_some(double seconds, std::span<const CharacterRef> refs);
  // Gives a character the state of another, which is left vacant.
  void replace(CharacterRef ref, CharacterRef by);
  // Steps one character while all else stands still. The last step's events stay, and gain none. The move
  // first began `age` seconds ago.
  void replay(double seconds, double age, CharacterRef ref);

  [[nodiscard]] jobs::Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] std::size_t profile_count() const { return profiles_.size(); }
  // Where characters are put while they are borrowed, or until a snapshot of them has been checked.
  [[nodiscard]] Characters& spare_characters() { return spare_; }
  // Where a character is kept until its actions or its correction have succeeded.
  [[nodiscard]] Characters& uncorrected() { return uncorrected_; }
  [[nodiscard]] std::vector<std::byte>& snapshot_bytes() { return snapshot_bytes_; }
  // After all the characters have been replaced.
  void forget_last_step() {
    events_.begin(0);
    for (std::size_t place = 0; place < characters_.size(); ++place)
      navigator_.recognise_quarry(characters_.ref_at(place));
    characters_.mark_all_changed();
    size_when_sorted_ = characters_.size();
  }

  void mute(std::uint32_t event_kinds) { events_.mute(event_kinds); }
  std::span<const throng_event> events() { return events_.in_order(); }
  std::span<const throng_character> moved();

 private:
  template <class Job>
  void for_each_run(std::size_t items, const Job& job);
  template <class Job>
  void while_lent(std::span<const CharacterRef> refs, const Job& job);
  template <class Job>
  std::vector<throng_touch> list_in_runs(std::size_t items, const Job& job);
  void drop_outdated_hints();
  void keep_sorted();
  void mend_everyone();
  void prepare_crowd(std::size_t more);

  void begin_step(const Population& everyone, double seconds, std::size_t lists, Planner::Some some);
  void step_blocks(Characters& characters, const Tick& tick, std::size_t first_list);
  void end_step(double seconds, Planner::Some some, bool others_moved, Reports& reports);
  void emit(double seconds, std::size_t room, std::vector<CharacterRef>& added, Reports& reports);

  simd::Backend backend_;
  jobs::Scheduler scheduler_;
  jobs::Peers nobody_else_;
  jobs::Peers* peers_ = &nobody_else_;
  std::function<bool(const Vec3d&)> is_own_;
  jobs::Reserve reserve_;
  collision::TreeBuilder trees_{scheduler_};
  Surroundings surroundings_;
  std::uint64_t cell_epoch_ = 0;
  Crowd crowd_;
  Gates gates_;
  Triggers triggers_;
  CharacterTree character_tree_;
  Navigator navigator_;
  Planner planner_{navigator_};
  std::vector<Emitter> emitters_;
  std::size_t size_when_sorted_ = 0, steps_since_sorted_ = 0;
  EventLog events_;
  std::vector<throng_character> moved_;
  std::vector<std::unique_ptr<Profile>> profiles_;
  Characters characters_, spare_, uncorrected_;
  std::vector<std::byte> snapshot_bytes_;
  std::vector<std::unique_ptr<BlockStepper>> steppers_;  // one for each thread
};

}  // namespace throng::engine
