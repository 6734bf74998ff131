#include "engine/navigation/markup.h"

#include <algorithm>

#include "engine/state/hash.h"

namespace throng::engine {
namespace {

std::uint64_t stamp_of(std::uint32_t number, const HostLink& link) {
  return Hash::of_each(number, link.travel, link.ends, link.climb_speed, link.penalty, link.leads_back);
}

std::uint64_t stamp_of(const AreaBox& area) {
  return Hash::of_each(area.number, area.outline, area.bottom, area.top);
}

collision::Box box_of(const AreaBox& area) {
  const auto [low, high] = Rectangle<double>::around(area.outline);
  return collision::Box{narrow(at_height(low, area.bottom)), narrow(at_height(high, area.top))}.padded(1);
}

template <class T>
void make_room_for_one(std::vector<T>& list) {
  if (list.size() == list.capacity()) list.reserve(2 * list.size() + 1);
}

}  // namespace

std::uint32_t Markup::add_link(const HostLink& link) {
  const auto index = static_cast<std::uint32_t>(links_.size());
  const auto box_at = [](const Vec3d& end) { return collision::Box{narrow(end), narrow(end)}.padded(1); };
  make_room_for_one(links_);
  link_ends_.set(2 * index, box_at(link.ends[0]));
  try {
    link_ends_.set(2 * index + 1, box_at(link.ends[1]));
  } catch (...) {
    link_ends_.erase(2 * index);
    throw;
  }
  layout_stamp_ += stamp_of(index + 1, links_.emplace_back(link));
  return index + 1;
}

void Markup::remove_link(std::uint32_t number) {
  link_ends_.erase(2 * number - 2);
  link_ends_.erase(2 * number - 1);
  links_[number - 1].is_removed = true;
  layout_stamp_ -= stamp_of(number, link(number));
}

std::uint32_t Markup::add_area(AreaBox box, Toll toll) {
  box.number = static_cast<std::uint32_t>(tolls_.size());
  make_room_for_one(areas_);
  make_room_for_one(tolls_);
  area_bounds_.set(box.number - 1, box_of(box));
  layout_stamp_ += stamp_of(areas_.emplace_back(box));
  tolls_.emplace_back();
  set_toll(box.number, toll);
  return box.number;
}

void Markup::remove_area(std::uint32_t number) {
  set_toll(number, {});
  area_bounds_.erase(number - 1);
  layout_stamp_ -= stamp_of(areas_[number - 1]);
  areas_[number - 1].number = 0;
}

collision::Box Markup::bounds_of_area(std::uint32_t number) const { return box_of(areas_[number - 1]); }

jobs::List<AreaBox> Markup::areas_in(const collision::Box& box) const {
  jobs::List<AreaBox> found;
  area_bounds_.for_each_overlapping(box, [&](std::uint32_t index) { found.push_back(areas_[index]); });
  std::ranges::sort(found, {}, &AreaBox::number);
  return found;
}

void Markup::set_toll(std::uint32_t area, Toll toll) {
  toll_stamp_ += Hash::of_each(area, toll) - Hash::of_each(area, tolls_[area]);
  tolls_[area] = toll;
}

}  // namespace throng::engine
