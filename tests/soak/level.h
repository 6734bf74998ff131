// A random level in a sealed room, kept the same in the worlds and for the judge.
#pragma once

#include "tests/soak/pieces.h"
#include "tests/soak/worlds.h"

namespace throng::soak {

// Some bodies are on this layer, and some profiles ignore it.
inline constexpr std::uint32_t kGhostLayer = 5;

class Level {
 public:
  // `half` is from the middle of the room to each wall. A plain level is mostly open floor.
  Level(Worlds& worlds, Dice& dice, double half, bool is_plain);
  // Just these, of which the first is the room. Its places are the caller's to choose.
  Level(Worlds& worlds, Dice& dice, std::vector<Piece> pieces);

  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  [[nodiscard]] const Vec3d& origin() const { return origin_; }
  // On the floor or near the terrain's surface, whatever else is there.
  Vec3d random_place();

  // Adds, removes or places a body near `place`, or moves a volume.
  void change_near(const Vec3d& place);
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

  // Gives the moving bodies their poses for a step of this length.
  void advance(double seconds);
  [[nodiscard]] double clock() const { return clock_; }
  // After a restore, which has put the moving bodies back.
  void rewind(double clock);

 private:
  struct Body {
    Piece piece;
    throng_body handle;
  };

  void add(const Piece& piece, std::uint32_t layer = 0);
  throng_shape shape_of(const Piece& piece);
  throng_volume_def random_volume();

  Worlds& worlds_;
  Dice& dice_;
  double half_ = 0;
  Vec3d origin_;
  Piece terrain_;
  std::vector<Body> bodies_;
  std::vector<Obstacle> obstacles_;  // one for each body
  std::size_t lasting_ = 0;          // the first so many never change
  std::vector<throng_volume> volumes_;
  std::uint64_t changes_ = 0;
  double clock_ = 0;
};

}  // namespace throng::soak
