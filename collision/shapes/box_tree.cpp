#include "collision/shapes/box_tree.h"

#include <bit>

namespace throng::collision {

BoxTree::BoxTree(std::span<const Box> boxes, TreeBuilder& builder) {
  constexpr std::size_t kMostUnsorted = 24;
  if (boxes.size() > kMostUnsorted) {
    nodes_ = builder.build(boxes);
    return;
  }
  roots_ = (boxes.size() + BoxNode::kWidth - 1) / BoxNode::kWidth;
  nodes_.resize(roots_, {BoxColumns<BoxNode::kWidth>::empty(), {}});
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    BoxNode& node = nodes_[index / BoxNode::kWidth];
    node.boxes.set(index % BoxNode::kWidth, boxes[index]);
    node.links[index % BoxNode::kWidth] = 2 * index + 1;
  }
}

// `visit` returns false to stop, and so does this.
template <class Visit>
bool BoxTree::visit_overlapping(const Box& box, std::size_t node, const Visit& visit) const {
  for (std::uint32_t lanes = nodes_[node].boxes.overlapping(box); lanes != 0; lanes &= lanes - 1) {
    const std::uint32_t link = nodes_[node].links[std::countr_zero(lanes)];
    if (!(link % 2 == 1 ? visit(link / 2) : visit_overlapping(box, link / 2, visit))) return false;
  }
  return true;
}

template <class Visit>
bool BoxTree::visit_overlapping(const Box& box, const Visit& visit) const {
  for (std::size_t root = 0; root < roots_; ++root) {
    if (!visit_overlapping(box, root, visit)) return false;
  }
  return true;
}

void BoxTree::find(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const {
  visit_overlapping(box, [&](std::uint32_t index) {
    found.push_back(index);
    return found.size() <= most;
  });
}

void BoxTree::find_under(const BoxNode& node, Swath& swath, jobs::List<std::uint32_t>& found) const {
  for (const std::uint32_t link : node.links) {
    const BoxNode* next = nodes_.data() + (link % 2 == 0 ? link / 2 : 0);
    simd::prefetch(next);
    simd::prefetch(next->links);
  }
  swath.for_each_met(node.boxes, [&](std::uint32_t lane) {
    const std::uint32_t link = node.links[lane];
    if (link % 2 == 0) return find_under(nodes_[link / 2], swath, found);
    found.push_back(link / 2);
    swath.expect_hit_in(node.boxes[lane]);
  });
}

void BoxTree::find(Swath& swath, jobs::List<std::uint32_t>& found) const {
  for (std::size_t root = 0; root < roots_; ++root) find_under(nodes_[root], swath, found);
}

bool BoxTree::is_surely_empty(const Box& box) const {
  return visit_overlapping(box, [](std::uint32_t /*index*/) { return false; });
}

}  // namespace throng::collision
