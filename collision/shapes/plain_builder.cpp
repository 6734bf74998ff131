// The standalone build's trees: from the top down, by the surface-area heuristic over bins (Wald, "On fast
// Construction of SAH-based Bounding Volume Hierarchies", 2007).
#include <algorithm>
#include <array>
#include <cmath>

#include "collision/shapes/box_tree.h"

namespace throng::collision {
namespace {

struct Item {
  Box box;
  std::uint32_t index;

  // Twice its centre.
  [[nodiscard]] float place_on(std::size_t axis) const {
    const Vec3f sum = box.low + box.high;
    return std::array{sum.x, sum.y, sum.z}[axis];
  }
};

double area_of(const Box& box) {
  const Vec3d size = widen(box.high) - widen(box.low);
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Group {
  Group() = default;
  explicit Group(std::span<Item> members) : items(members) {
    for (const Item& item : items) bounds = bounds.with(item.box);
  }

  std::span<Item> items;
  Box bounds = kNowhere;
};

// Items sorted along one axis into even bins, and the cheapest place to part those.
class Binning {
 public:
  Binning(std::span<const Item> items, std::size_t axis) : axis_(axis) {
    float most = -HUGE_VALF;
    for (const Item& item : items) {
      least_ = min(least_, item.place_on(axis));
      most = max(most, item.place_on(axis));
    }
    if (most - least_ < kTiny) return;
    per_length_ = kBins / (most - least_);
    std::array<Bin, kBins> bins{}, from{};
    for (const Item& item : items) bins[bin_of(item)].add({item.box, 1});
    Bin side;
    for (std::size_t bin = kBins; bin-- > 0;) from[bin] = side.add(bins[bin]);
    side = {};
    for (std::size_t bin = 1; bin < kBins; ++bin) {
      const double both = side.add(bins[bin - 1]).cost() + from[bin].cost();
      if (both >= cost_) continue;
      cost_ = both;
      parting_ = bin;
    }
  }

  // Infinite if they cannot be parted.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] bool is_in_first_part(const Item& item) const { return bin_of(item) < parting_; }

 private:
  static constexpr std::size_t kBins = 16;

  struct Bin {
    Box bounds = kNowhere;
    std::uint32_t count = 0;

    const Bin& add(const Bin& more) { return *this = {bounds.with(more.bounds), count + more.count}; }
    [[nodiscard]] double cost() const { return count == 0 ? HUGE_VAL : area_of(bounds) * count; }
  };

  [[nodiscard]] std::size_t bin_of(const Item& item) const {
    return std::min(static_cast<std::size_t>((item.place_on(axis_) - least_) * per_length_), kBins - 1);
  }

  std::size_t axis_, parting_ = 0;
  float least_ = HUGE_VALF, per_length_ = 0;
  double cost_ = HUGE_VAL;
};

// Reorders them, and returns how many are in the first part.
std::size_t part(std::span<Item> items, std::size_t depth) {
  constexpr std::size_t kMostUnevenLevels = 32;  // searches recurse
  if (items.size() == 2 || depth > kMostUnevenLevels) return items.size() / 2;
  const std::array binnings{Binning(items, 0), Binning(items, 1), Binning(items, 2)};
  const Binning& best = *std::ranges::min_element(binnings, {}, &Binning::cost);
  if (best.cost() == HUGE_VAL) return items.size() / 2;
  const auto second = std::partition(items.begin(), items.end(),
                                     [&](const Item& item) { return best.is_in_first_part(item); });
  return static_cast<std::size_t>(second - items.begin());
}

// Returns the link to what it makes.
std::uint32_t grow(const Group& whole, std::size_t depth, std::vector<BoxNode>& nodes) {
  if (whole.items.size() == 1) return 2 * whole.items[0].index + 1;
  std::array<Group, BoxNode::kWidth> groups{whole};
  const std::size_t count = std::min(whole.items.size(), groups.size());
  for (std::size_t made = 1; made < count; ++made) {
    Group& largest = *std::ranges::max_element(std::span(groups).first(made), {}, [](const Group& group) {
      return group.items.size() > 1 ? area_of(group.bounds) : -1;
    });
    const std::size_t first = whole.items.size() == count ? 1 : part(largest.items, depth);
    groups[made] = Group(largest.items.subspan(first));
    largest = Group(largest.items.first(first));
  }
  const std::size_t number = nodes.size();
  nodes.push_back({BoxColumns<BoxNode::kWidth>::empty(), {}});
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t link = grow(groups[i], depth + 1, nodes);
    nodes[number].boxes.set(i, groups[i].bounds);
    nodes[number].links[i] = link;
  }
  return 2 * static_cast<std::uint32_t>(number);
}

}  // namespace

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is not so with Embree
std::vector<BoxNode> TreeBuilder::build(std::span<const Box> boxes) {
  std::vector<Item> items;
  items.reserve(boxes.size());
  for (const Box& box : boxes) items.push_back({box, static_cast<std::uint32_t>(items.size())});
  std::vector<BoxNode> nodes;
  grow(Group(items), 0, nodes);
  nodes.shrink_to_fit();
  return nodes;
}

}  // namespace throng::collision
