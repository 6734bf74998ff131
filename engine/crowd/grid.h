// Where everyone in the crowd is at the start of a step. All of the step reads this, so the order in which
// characters move does not matter.
#pragma once

#include <vector>

#include "engine/crowd/kernels.h"
#include "engine/state/characters.h"

namespace throng::engine {

struct alignas(64) Neighbour {
  double x, y;
  float z;  // of the centre
  float velocity_x, velocity_y;
  float wish_x, wish_y, way_left;
  const Profile* profile;
  throng_character character;
  float half_height;
  bool yields;  // false for one that only the host can move
};

class CrowdGrid {
 public:
  explicit CrowdGrid(simd::Backend backend) : kernels_(&crowd_kernels(backend)) {}

  void admit(const Profile& profile);
  // In parallel. Within a square, entries are in order of the character's index.
  void build(const Characters& characters, jobs::Scheduler& scheduler);

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] float largest_radius() const { return largest_radius_; }
  [[nodiscard]] const CrowdKernels& kernels() const { return *kernels_; }
  const Neighbour& operator[](std::uint32_t entry) const { return neighbours_[entry]; }

  using Found = std::uint32_t[GridSearch::kMostFound + simd::kMaxLanes];
  // Finds at least those whose axes are within `radius` of a centre and who come within `half_height` of its
  // level, up to a limit. `salt` picks among too many.
  std::size_t search(const Vec3d& centre, float radius, float half_height, std::uint32_t salt,
                     Found& found) const;

 private:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  void resize(std::size_t characters);
  void count_block(Block& block, std::size_t first_place);
  void fill_squares(const Characters& characters, std::size_t first, std::size_t end);

  const CrowdKernels* kernels_;
  float largest_radius_ = 0, largest_half_height_ = 0;
  std::size_t size_ = 0;
  std::uint32_t column_bits_ = 0, row_bits_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> chunk_sizes_;
  struct Spot {
    std::uint32_t square, rank;
  };
  std::vector<Spot> spots_;  // by place
  struct Entry {
    std::uint64_t key;  // the square, then the character's index
    std::uint32_t place;
    bool operator<(const Entry& other) const { return key < other.key; }
  };
  std::vector<Entry> order_;
  std::vector<float> x_, y_, z_;
  std::vector<Neighbour> neighbours_;
  bool is_shared_ = false;  // by several threads
};

}  // namespace throng::engine
