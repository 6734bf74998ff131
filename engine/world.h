// A level, the characters in it, and the threads that move them. Callers have checked every argument.
#pragma once

#include <throng/throng.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "collision/cell_cache.h"
#include "collision/level.h"
#include "engine/store/characters.h"
#include "jobs/scheduler.h"

namespace throng::engine {

class BlockStepper;

class World {
 public:
  World(simd::Backend backend, std::size_t threads, std::size_t cache_bytes);
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] simd::Backend backend() const { return backend_; }
  [[nodiscard]] std::size_t threads() const { return scheduler_.threads(); }
  [[nodiscard]] std::size_t cache_bytes() const { return cells_ ? cells_->bytes() : 0; }

  std::uint32_t add_body(collision::Mesh mesh);

  const Profile& add_profile(const throng_profile_def& def);
  // Null if there is none with this number.
  [[nodiscard]] const Profile* find_profile(std::uint32_t number) const;

  [[nodiscard]] Characters& characters() { return characters_; }
  [[nodiscard]] const Characters& characters() const { return characters_; }

  // Finds the modes of characters that have just been added or teleported. Each may be listed only once.
  void receive(std::span<const Seat> arrivals);

  void sweep(std::span<const throng_query> queries, throng_hit* hits);

  void step(float seconds);

 private:
  void commit_level();
  void forget_cells();

  simd::Backend backend_;
  jobs::Scheduler scheduler_;
  collision::Level level_;
  bool level_changed_ = true;
  std::optional<collision::CellCache> cells_;
  std::uint32_t steps_with_full_cache_ = 0;
  std::vector<std::unique_ptr<Profile>> profiles_;
  Characters characters_;
  std::vector<std::unique_ptr<BlockStepper>> steppers_;  // one for each thread
};

}  // namespace throng::engine
