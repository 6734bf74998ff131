// A hierarchy over boxes, which Embree or a plain builder makes. It only nominates, so its shape, which
// differs between builders, versions and CPUs, decides no result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/shapes/swath.h"
#include "jobs/list.h"

namespace throng::jobs {
class Scheduler;
}

namespace throng::collision {

// Four boxes, each of which leads to another node, or is one of the tree's own.
struct BoxNode {
  static constexpr std::uint32_t kWidth = Swath::kWidth;

  BoxColumns<kWidth> boxes;
  std::uint32_t links[kWidth];  // twice the index, plus 1 for one of the tree's own
};

// Builds trees on a scheduler's threads.
class TreeBuilder {
 public:
  explicit TreeBuilder(jobs::Scheduler& scheduler) : scheduler_(scheduler) {}

  // Of two boxes or more. The root comes first.
  std::vector<BoxNode> build(std::span<const Box> boxes);

 private:
  [[maybe_unused]] jobs::Scheduler& scheduler_;  // the plain builder needs none
};

class BoxTree {
 public:
  BoxTree(std::span<const Box> boxes, TreeBuilder& builder);

  // These append the indices of the boxes in that space, as Shape::nominate does.
  void find(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const;
  void find(Swath& swath, jobs::List<std::uint32_t>& found) const;

  // Stops at the first box that overlaps `box`, so large ones are cheap.
  [[nodiscard]] bool is_surely_empty(const Box& box) const;

 private:
  void find_under(const BoxNode& node, Swath& swath, jobs::List<std::uint32_t>& found) const;
  template <class Visit>
  bool visit_overlapping(const Box& box, std::size_t node, const Visit& visit) const;
  template <class Visit>
  bool visit_overlapping(const Box& box, const Visit& visit) const;

  std::vector<BoxNode> nodes_;
  std::size_t roots_ = 1;  // a few boxes are quicker to try than to sort
};

}  // namespace throng::collision
