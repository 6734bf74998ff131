// Embree's hierarchy over boxes. It only nominates: none of its arithmetic, which differs between versions
// and CPUs, reaches a result.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "collision/geometry.h"
#include "jobs/list.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace throng::jobs {
class Scheduler;
}

namespace throng::collision {

// Builds trees on a scheduler's threads. A tree may outlive it.
class TreeBuilder {
 public:
  explicit TreeBuilder(jobs::Scheduler& scheduler) : scheduler_(scheduler) {}

  std::shared_ptr<RTCSceneTy> build(const std::vector<Box>& boxes);

 private:
  jobs::Scheduler& scheduler_;
  std::shared_ptr<RTCDeviceTy> device_;  // made on first use
};

class BoxTree {
 public:
  BoxTree(std::vector<Box> boxes, TreeBuilder& builder);

  // Appends the indices of the boxes that overlap `box`, in no fixed order.
  void find(const Box& box, jobs::List<std::uint32_t>& found) const;

  // Stops at the first box near `box`, so large ones are cheap.
  [[nodiscard]] bool is_surely_empty(const Box& box) const;

 private:
  std::vector<Box> boxes_;
  std::shared_ptr<RTCSceneTy> scene_;  // null if there are so few boxes that trying each is quicker
};

}  // namespace throng::collision
