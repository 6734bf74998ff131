// Boxes of water, or of air that differs from a profile's.
#pragma once

#include <tuple>
#include <utility>

#include "collision/box_index.h"
#include "collision/slots.h"
#include "engine/state/profile.h"

namespace throng::engine {

struct Volume {
  explicit Volume(const throng_volume_def& def);

  [[nodiscard]] bool holds(const Vec3d& point) const;
  // The shares of the way at which a straight line enters and leaves it. It misses if the first is greater.
  [[nodiscard]] std::pair<double, double> crossing(const Vec3d& from, const Vec3d& to) const;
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
  // Faces of volumes cut a straight line into stretches. This calls `visit(volume, share)` for all but the
  // first and the last, in order, with what governs each and the share of the way to its middle.
  template <class Visit>
  void for_each_between(const Vec3d& from, const Vec3d& to, Visit visit) const {
    constexpr double kSeam = 0.01;  // cm; rounding may leave this between volumes that touch
    if (from == to) return;
    for (double start = next_face(from, to, 0); start < 1;) {
      const double end = next_face(from, to, start);
      const double middle = (start + end) / 2;
      if (end < 1 && (end - start) * length(to - from) > kSeam)
        visit(at(from + (to - from) * middle), middle);
      start = end;
    }
  }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] const collision::Slots<Volume>& slots() const { return slots_; }

 private:
  // The least share of the way, beyond `share`, at which the line enters or leaves any. At most 1.
  [[nodiscard]] double next_face(const Vec3d& from, const Vec3d& to, double share) const;

  collision::Slots<Volume> slots_;
  collision::BoxIndex index_;
  std::uint64_t added_ = 0, fingerprint_ = 0;
};

}  // namespace throng::engine
