// What the host tells navigation beyond the level: links and areas. Both are numbered from 1, and a number is
// never used again.
#pragma once

#include <vector>

#include "collision/box_index.h"
#include "engine/baking/faces.h"

namespace throng::engine {

struct HostLink {
  throng_travel travel;
  std::array<Vec3d, 2> ends;
  float climb_speed, penalty;
  bool leads_back;
  bool is_removed = false;
};

// Steps and snapshots may change this much of an area.
struct Toll {
  float cost = 1;
  bool is_closed = false;

  static auto members(auto& t) { return std::tie(t.cost, t.is_closed); }
};

class Markup {
 public:
  std::uint32_t add_link(const HostLink& link);
  void remove_link(std::uint32_t number);
  [[nodiscard]] std::size_t link_count() const { return links_.size(); }
  [[nodiscard]] const HostLink& link(std::uint32_t number) const { return links_[number - 1]; }
  [[nodiscard]] bool has_link(std::uint32_t number) const {
    return number - 1 < links_.size() && !link(number).is_removed;
  }
  // Calls `visit(number, end)` for each end of a link in the box, in no fixed order.
  template <class Visit>
  void for_each_link_end(const collision::Box& box, Visit visit) const {
    link_ends_.for_each_overlapping(box, [&](std::uint32_t id) { visit(id / 2 + 1, std::size_t{id % 2}); });
  }

  std::uint32_t add_area(AreaBox box, Toll toll);
  void remove_area(std::uint32_t number);
  [[nodiscard]] bool has_area(std::uint32_t number) const {
    return number - 1 < areas_.size() && areas_[number - 1].number != 0;
  }
  [[nodiscard]] collision::Box bounds_of_area(std::uint32_t number) const;
  // In order of number.
  [[nodiscard]] jobs::List<AreaBox> areas_in(const collision::Box& box) const;
  // The first is that of plain ground.
  [[nodiscard]] const std::vector<Toll>& tolls() const { return tolls_; }
  void set_toll(std::uint32_t area, Toll toll);

  // Hashes that do not depend on the order of changes, and are 0 for none.
  [[nodiscard]] std::uint64_t layout_stamp() const { return layout_stamp_; }
  [[nodiscard]] std::uint64_t toll_stamp() const { return toll_stamp_; }

 private:
  std::vector<HostLink> links_;
  std::vector<AreaBox> areas_;  // a removed one has the number 0
  std::vector<Toll> tolls_{Toll{}};
  collision::BoxIndex link_ends_, area_bounds_;
  std::uint64_t layout_stamp_ = 0, toll_stamp_ = 0;
};

}  // namespace throng::engine
