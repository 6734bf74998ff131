#include "collision/box_index.h"

#include <utility>

namespace throng::collision {

void BoxIndex::set(std::uint32_t id, const Box& box) {
  constexpr std::size_t kMostSquares = 25;
  Squares squares(box, 0);
  while (squares.count() > kMostSquares) squares = {box, squares.first.tier + 1};
  if (id >= items_.size()) items_.resize(id + 1);
  if (items_[id].place != kNone && items_[id].squares == squares) {
    items_[id].box = box;
    return;
  }
  jobs::List<std::uint32_t>& members = members_.at(squares.first.tier);
  if (members.size() == members.capacity()) members.reserve(2 * members.size() + 1);
  reserve_links(squares.count());

  erase(id);
  items_[id] = {box, squares, static_cast<std::uint32_t>(members.size())};
  members.push_back(id);
  tiers_in_use_ |= 1U << squares.first.tier;
  links_in_use_ += squares.count();
  squares.for_each([&](const Square& square) {
    const std::uint32_t at = std::exchange(first_free_link_, links_[first_free_link_].next);
    links_[at] = {square, id, std::exchange(buckets_[bucket_of(square)], at)};
  });
}

void BoxIndex::erase(std::uint32_t id) {
  if (id >= items_.size() || items_[id].place == kNone) return;
  Item& item = items_[id];
  item.squares.for_each([&](const Square& square) {
    std::uint32_t* at = &buckets_[bucket_of(square)];
    while (links_[*at].id != id || links_[*at].square != square) at = &links_[*at].next;
    const std::uint32_t freed = std::exchange(*at, links_[*at].next);
    links_[freed] = {{}, kNone, std::exchange(first_free_link_, freed)};
  });
  links_in_use_ -= item.squares.count();

  jobs::List<std::uint32_t>& members = members_[item.squares.first.tier];
  items_[members.back()].place = item.place;
  members[item.place] = members.back();
  members.pop_back();
  item.place = kNone;
  if (members.empty()) tiers_in_use_ &= ~(1U << item.squares.first.tier);
}

void BoxIndex::reserve_links(std::size_t more) {
  if (links_in_use_ + more <= links_.size()) return;
  const std::size_t size = std::bit_ceil(2 * (links_in_use_ + more));
  jobs::List<std::uint32_t> buckets(2 * size, kNone);
  links_.resize(size, {{}, kNone, kNone});
  buckets_ = std::move(buckets);
  first_free_link_ = kNone;
  for (std::uint32_t at = 0; at < size; ++at) {
    Link& link = links_[at];
    link.next = std::exchange(link.id == kNone ? first_free_link_ : buckets_[bucket_of(link.square)], at);
  }
}

}  // namespace throng::collision
