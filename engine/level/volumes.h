// Boxes of water, or of air that differs from a profile's.
#pragma once

#include <tuple>

#include "collision/box_index.h"
#include "collision/slots.h"
#include "engine/state/profile.h"

namespace throng::engine {

struct Volume {
  explicit Volume(const throng_volume_def& def);

  [[nodiscard]] bool holds(const Vec3d& point) const;
  [[nodiscard]] collision::Box bounds() const;
  [[nodiscard]] double surface_z() const { return position.z + box.high.z; }

  // What the host gave.
  static auto members(auto& v) { return std::tie(v.quad, v.box, v.position, v.yaw, v.priority, v.is_water); }

  VolumeQuad quad;
  collision::BoxOf<double> box;
  Vec3d position, facing;
  float yaw;
  std::int32_t priority;
  bool is_water;
  std::uint64_t age = 0;  // how many were added before it
};

class Volumes {
 public:
  throng_volume add(const Volume& volume);
  void change(throng_volume handle, Volume volume);
  void remove(throng_volume handle);

  // Until the first is added, characters need not look.
  [[nodiscard]] bool were_ever_used() const { return added_ > 0; }
  // Null if there is none.
  [[nodiscard]] const Volume* find(throng_volume handle) const {
    return slots_.find(handle.index, handle.generation);
  }
  // The one that governs a point; all zero for none.
  [[nodiscard]] throng_volume at(const Vec3d& point) const;
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] const collision::Slots<Volume>& slots() const { return slots_; }

 private:
  collision::Slots<Volume> slots_;
  collision::BoxIndex index_;
  std::uint64_t added_ = 0, fingerprint_ = 0;
};

}  // namespace throng::engine
