// Finds which of many boxes overlap a box. Adding, moving or removing one takes constant time.
//
// The boxes are hashed into tiers of ever coarser grids, seen from above: each into the finest in which it
// spans only a few squares (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "collision/geometry.h"
#include "jobs/list.h"

namespace throng::collision {

class BoxIndex {
 public:
  // Adds or moves a box. Ids should be small. If it throws, nothing has changed.
  void set(std::uint32_t id, const Box& box);
  void erase(std::uint32_t id);

  [[nodiscard]] bool empty() const { return tiers_in_use_ == 0; }
  [[nodiscard]] const Box& box_of(std::uint32_t id) const { return items_[id].box; }

  // Calls `visit(id)` once for each box that overlaps `box`, in no fixed order.
  template <class Visit>
  void for_each_overlapping(const Box& box, Visit visit) const {
    for (std::uint32_t tiers = tiers_in_use_; tiers != 0; tiers &= tiers - 1) {
      const auto tier = static_cast<std::uint32_t>(std::countr_zero(tiers));
      const jobs::List<std::uint32_t>& members = members_[tier];
      const Squares squares(box, tier);
      if (members.size() <= kScansPerLookUp * squares.count()) {
        for (const std::uint32_t id : members) {
          if (items_[id].box.overlaps(box)) visit(id);
        }
        continue;
      }
      squares.for_each([&](const Square& square) {
        for (std::uint32_t at = buckets_[bucket_of(square)]; at != kNone; at = links_[at].next) {
          const Item& item = items_[links_[at].id];
          const bool is_first_shared = square.x == std::max(squares.first.x, item.squares.first.x) &&
                                       square.y == std::max(squares.first.y, item.squares.first.y);
          if (links_[at].square == square && is_first_shared && item.box.overlaps(box)) visit(links_[at].id);
        }
      });
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::uint32_t kTiers = 14;
  static constexpr std::size_t kScansPerLookUp = 4;

  struct Square {
    std::int32_t x, y;
    std::uint32_t tier;
    friend bool operator==(const Square&, const Square&) = default;
  };

  struct Squares {
    Square first{}, last{};

    Squares() = default;
    Squares(const Box& box, std::uint32_t tier) : first(at(box.low, tier)), last(at(box.high, tier)) {}
    static Square at(const Vec3f& point, std::uint32_t tier) {
      constexpr double kFinest = 512;     // cm; each tier is four times the last
      constexpr double kOffset = 0x1p28;  // makes truncation round down
      const auto index = [&](float cm) {
        return static_cast<std::int32_t>(cm / kFinest + kOffset) >> 2 * tier;
      };
      return {index(point.x), index(point.y), tier};
    }
    [[nodiscard]] std::size_t count() const {
      return (static_cast<std::size_t>(last.x - first.x) + 1) *
             (static_cast<std::size_t>(last.y - first.y) + 1);
    }
    template <class Visit>
    void for_each(Visit visit) const {
      for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) visit(Square{x, y, first.tier});
      }
    }
    friend bool operator==(const Squares&, const Squares&) = default;
  };

  struct Item {
    Box box{};
    Squares squares;
    std::uint32_t place = kNone;  // among its tier's members
  };

  struct Link {
    Square square;
    std::uint32_t id, next;
  };

  [[nodiscard]] std::size_t bucket_of(const Square& square) const {
    const std::uint32_t mixed = static_cast<std::uint32_t>(square.x) * 0x9E3779B1U +
                                static_cast<std::uint32_t>(square.y) * 0x85EBCA77U + square.tier;
    return (mixed ^ mixed >> 15) & (buckets_.size() - 1);
  }
  void reserve_links(std::size_t more);

  jobs::List<Item> items_;
  std::array<jobs::List<std::uint32_t>, kTiers> members_;
  std::uint32_t tiers_in_use_ = 0;
  jobs::List<std::uint32_t> buckets_;
  jobs::List<Link> links_;
  std::uint32_t first_free_link_ = kNone;
  std::size_t links_in_use_ = 0;
};

}  // namespace throng::collision
