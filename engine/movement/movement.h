// The Move stage, in the parts that a tick calls in turn. One for each thread.
#pragma once

#include "engine/movement/driving.h"
#include "engine/movement/falling.h"
#include "engine/movement/free_walking.h"
#include "engine/movement/gliding.h"
#include "engine/movement/mover_list.h"
#include "engine/movement/surfaces.h"
#include "engine/movement/walking.h"
#include "engine/navigation/navigator.h"

namespace throng::engine {

class Movement {
 public:
  Movement(Workspace& workspace, const Navigator& navigator, simd::Backend backend)
      : workspace_(workspace), navigator_(navigator), kernels_(motion_kernels(backend)) {}

  // Around each tick, however it ends.
  void begin(Block& block);
  void end() const;

  // What the level does to them: carrying, pushing and crushing.
  void follow_level(Block& block);
  // Finds the footing of those who have arrived or been disturbed, and everyone's volume.
  void settle(Block& block);
  // Takes in input, jumps, forces, root motion and stances.
  void take_commands(Block& block);
  // All but the places, with no sight.
  void bound_travel(const Block& block, Reach& reach);
  // cm/s, as of that call.
  [[nodiscard]] const Column<float>& top_speeds() const { return top_speeds_; }
  [[nodiscard]] bool has_nav_walkers() const { return !on_mesh_.empty(); }
  // Writes position, velocity, mode and yaw. `constraints` is null if nobody has any.
  const OwnMoves& move(Block& block, const Constraints* constraints, const RowSet& keeps_off_ledges);

  // Sets the modes of at most kBlockRows different characters that have just arrived.
  void preview_arrivals(std::span<const CharacterRef> refs);

 private:
  Mover mover_at(Block& block, std::size_t row) { return {{&block, row}, workspace_}; }

  RowSet note_unsettled_walkers(const Block& block);
  RowSet place_unsettled(Block& block);
  void hold_up_sunken(Block& block);
  void settle_after_mesh(Block& block, const RowSet& on_mesh);
  void change_stances(Block& block);
  bool begin_slice(Block& block, std::uint32_t slices_done);
  bool run_slice(Block& block, std::uint32_t slices_done);
  void find_outrunning_walkers(const Block& block);
  void move_for_a_slice(Block& block);
  void report_modes(Block& block);
  void finish_tick(Block& block);

  Workspace& workspace_;
  const Navigator& navigator_;

  const MotionKernels& kernels_;
  MoverList movers_{workspace_};
  ClearSpaces clear_spaces_;
  FreeWalking free_walking_{workspace_, kernels_, clear_spaces_};
  OwnMoves moves_{};
  Cornering cornering_{workspace_, moves_};
  RowSet on_mesh_;
  Carried carried_;
  // Walkers whom settling has put straight down, and their feet before that.
  RowSet sunken_;
  Column3<double> unsettled_feet_{};
  // Before bodies moved them, or before this slice. Kept only in a world with volumes.
  Column3<double> earlier_feet_{};
  bool has_followed_bodies_ = false;
  Column<Walker> walkers_{};
  Column<Faller> fallers_{};
  Column<Glider> gliders_{};

  Column<float> driven_speeds_{}, top_speeds_{};
  jobs::List<Driven> driven_;
};

}  // namespace throng::engine
