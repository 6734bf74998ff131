#include "engine/navigation/search.h"

#include <algorithm>

namespace throng::engine {
namespace {

// Work is counted in links looked at.
constexpr std::uint64_t kTileWork = 24;
constexpr std::uint64_t kFirstFlood = 256;  // most searches are over before this

// Overrating the distance left finds a long way several times sooner, and a few percent longer. It would also
// sway the choice between goals.
constexpr float kMostGreed = 1.15F;
constexpr float kLeastGreed = 1.002F;
constexpr double kLongWay = 12;  // tiles

constexpr float kRimPenalty = 2;  // radii, for going onto one

constexpr std::uint32_t kTwinIsSettled = UINT32_MAX - 1;

}  // namespace

void Search::push(jobs::List<Entry>& heap, float key, std::size_t index) {
  heap.push_back({key, static_cast<std::uint32_t>(index)});
  std::push_heap(heap.begin(), heap.end());
}

Search::Entry Search::pop(jobs::List<Entry>& heap) {
  std::pop_heap(heap.begin(), heap.end());
  const Entry least = heap.back();
  heap.pop_back();
  return least;
}

std::size_t Search::place_of(const NavTile& tile) const {
  std::size_t at = hash_of(tile.key) & (visits_.size() - 1);
  while (visits_[at].tile != nullptr && visits_[at].tile != &tile) at = (at + 1) & (visits_.size() - 1);
  return at;
}

// They last until it is called again.
Search::Slots Search::slots_of(NavTile& tile) {
  const std::size_t polygons = tile.baked->polygons.size();
  std::size_t at = place_of(tile);
  if (visits_[at].tile == nullptr) {
    if (2 * (visited_.size() + 1) > visits_.size()) {
      const jobs::List<Visit> old = std::exchange(visits_, jobs::List<Visit>(2 * visits_.size()));
      for (std::uint32_t& place : visited_) {
        const Visit& visit =
            old[std::exchange(place, static_cast<std::uint32_t>(place_of(*old[place].tile)))];
        visits_[place] = visit;
      }
      at = place_of(tile);
    }
    visited_.push_back(static_cast<std::uint32_t>(at));
    visits_[at] = {&tile, tile.changes, static_cast<std::uint32_t>(slots_.size())};
    slots_.resize(slots_.size() + 2 * polygons + mesh_->linked(tile).links.size(), kNone);
    work_ += kTileWork;
    has_met_area_ = has_met_area_ || tile.is_near_area;
  }
  std::uint32_t* first = slots_.data() + visits_[at].first_slot;
  return {first, first + polygons, first + 2 * polygons};
}

std::uint32_t Search::last_label_of(const NavTile& tile, std::uint32_t polygon) const {
  const Visit& visit = visits_[place_of(tile)];
  return visit.tile == nullptr ? kNone : slots_[visit.first_slot + polygon];
}

bool Search::is_current() const {
  return is_whole_ && (!has_met_area_ || toll_stamp_ == mesh_->markup().toll_stamp()) &&
         std::ranges::all_of(
             visited_, [&](std::uint32_t at) { return visits_[at].tile->changes == visits_[at].changes; });
}

void Search::begin(const NavMesh& mesh, const Quest& quest, const std::optional<NavPlace>& start) {
  is_whole_ = is_done_ = has_ground_ = has_met_area_ = has_flooded_goals_ = has_settled_ = false;
  mesh_ = &mesh;
  toll_stamp_ = mesh.markup().toll_stamp();
  start_ = start;
  origin_ = from_above(start ? start->point : quest.goals[0].nearest_to({}));
  const double tiles =
      length(flat(quest.goals[0].nearest_to(origin_.level())) - origin_.level()) / mesh.size().tile_width();
  greed_ = kLeastGreed + (quest.goals.size() == 1 ? (kMostGreed - kLeastGreed) *
                                                        static_cast<float>(min(square(tiles / kLongWay), 1.0))
                                                  : 0);
  work_ = quest.goals.size();
  first_of_flood_ = 0;
  best_cost_ = HUGE_VALF;
  flood_due_ = start ? kFirstFlood : UINT64_MAX;
  for (const std::uint32_t at : visited_) visits_[at] = {};
  [](auto&... lists) { (lists.clear(), ...); }(labels_, seeds_, leads_, open_, candidates_, next_nearest_,
                                               flood_, visited_, slots_);
  if (visits_.empty()) visits_.resize(64);

  for (std::uint32_t i = 0; i < quest.goals.size(); ++i)
    add_lead(quest, {mesh.size().key_at(from_above(quest.goals[i].nearest_to(origin_.level()))), i, 0, 0});
  if (start) {
    const auto distance = [&](const Goal& goal) {
      return length_squared(goal.nearest_to(start->point) - start->point);
    };
    flood_goal_ =
        static_cast<std::uint32_t>(std::ranges::min_element(quest.goals, {}, distance) - quest.goals.begin());
    slots_of(*start->tile).is_flooded[start->polygon] = 1;
    candidates_.push_back({start->tile, start->polygon, flood_goal_});
    nearest_flooded_ = {HUGE_VALF, 0};
    push(flood_, shortfall(quest.goals[flood_goal_], *start->tile, start->polygon), 0);
  }
  is_whole_ = true;
}

bool Search::advance(const Quest& quest, std::uint64_t until, bool pauses) {
  is_whole_ = false;
  for (const bool had_flooded = has_flooded_goals_; !is_done_ && work_ < until;) {
    step(quest);
    if (pauses && has_flooded_goals_ != had_flooded) break;
  }
  is_whole_ = true;
  return is_done_;
}

void Search::step(const Quest& quest) {
  ++work_;
  if (best_cost_ != HUGE_VALF && (open_.empty() || open_.front().key >= best_cost_)) {
    is_done_ = true;
  } else if (work_ >= kMostWork && !has_settled_ && best_cost_ == HUGE_VALF) {
    if (start_) return settle_for_nearest(quest, THRONG_CAUSE_TOO_FAR);
    is_done_ = true;
  } else if (work_ >= flood_due_) {
    flood(quest);
  } else if (open_.empty()) {
    try_next_nearest(quest);
  } else if (const Entry entry = pop(open_); entry.index >= Entry::kLead) {
    follow_lead(quest, leads_[entry.index - Entry::kLead]);
  } else if (labels_[entry.index].key == entry.key) {
    settle(quest, entry.index);
  }
}

bool Search::is_blocked(const Quest& quest, const NavTile& tile, std::uint32_t polygon, const Link& link,
                        bool goes_out) const {
  constexpr double kSameSpot = 1;   // cm
  constexpr double kDoorway = 1.2;  // radii; a door is often several portals side by side
  return std::ranges::any_of(quest.blocked, [&](const Vec3d& spot) {
    const auto is_within = [&](const Vec3d& point, double range) {
      return length(flat(point - spot)) <= range && abs(point.z - spot.z) <= mesh_->height_slack();
    };
    if (!link.is_walked())
      return is_within((tile.leaps[link.leap].here + tile.leaps[link.leap].there) * 0.5, kSameSpot);
    const Vec2f middle = (link.left + link.right) * 0.5F;
    const Vec2d onward =
        unit(widened(goes_out ? link.left - link.right : link.right - link.left)).to_the_right();
    // Whoever is already there must be able to back out.
    if (dot(onward, tile.origin + widened(middle) - from_above(spot)) > mesh_->size().radius / 2)
      return false;
    const bool is_narrow = length(link.right - link.left) < 2 * kDoorway * mesh_->size().radius;
    return is_within(at_height(tile.origin + widened(middle), mesh_->height_on(tile, polygon, middle)),
                     is_narrow ? kDoorway * mesh_->size().radius : kSameSpot);
  });
}

void Search::settle(const Quest& quest, std::uint32_t index) {
  labels_[index].key = -1;
  // Most labels are never settled, so the funnel waits until now. It starts afresh at a leap or a new rate.
  if (Label& own = labels_[index];
      own.link != nullptr && own.link->is_walked() && own.sight.rate == labels_[own.next].sight.rate) {
    const Vec2f origin = to_local(labels_[own.next].tile->origin);
    own.sight = labels_[own.next].sight.through(origin + own.link->right, origin + own.link->left);
  }
  const Label label = labels_[index];
  NavTile& tile = *label.tile;
  const Slots slots = slots_of(tile);
  if (slots.last_label[label.polygon] < first_of_flood_) return;
  labels_[index].sibling = std::exchange(slots.last_label[label.polygon], index);
  if (start_ && &tile == start_->tile && label.polygon == start_->polygon)
    best_cost_ = min(best_cost_, label.sight.cost_from({}));
  if (slots.is_flooded[label.polygon] != kNone) flood_due_ = UINT64_MAX;

  const Tile::Polygon& here = tile.baked->polygons[label.polygon];
  const bool was_walked = label.link != nullptr && label.link->is_walked();
  for (const Link& link : tile.links_of(label.polygon)) {
    std::uint32_t& slot = slots.label_through[&link - tile.links.data()];
    if (slot == kTwinIsSettled || (slot != kNone && labels_[slot].key < 0)) continue;
    if (was_walked && link.is_walked() && link.tile == labels_[label.next].tile &&
        link.polygon == labels_[label.next].polygon) {
      if (slot != kNone) labels_[slot].key = -1;
      slot = kTwinIsSettled;
    } else if ((link.is_walked() || tile.leaps[link.leap].leads_in) && mesh_->may_enter(here, link) &&
               !is_blocked(quest, tile, label.polygon, link, false)) {
      relax(index, link, slot);
    }
  }
}

void Search::relax(std::uint32_t from, const Link& link, std::uint32_t& slot) {
  ++work_;
  const Label& label = labels_[from];
  const Vec2f origin = to_local(label.tile->origin);
  const Vec2f left = origin + link.right;
  const Vec2f right = origin + link.left;
  const float rate = rate_of(link);
  Vec2f point = start_ ? label.sight.crossing(left, right, {}) : (left + right) * 0.5F;
  if (!start_ && rate != label.sight.rate)
    point = nearest_on_segment(left, right, label.sight.apex.nearest_to(point));
  float cost = label.sight.cost_from(point);
  if (link.is_rim && !label.tile->baked->polygons[label.polygon].is_rim)
    cost += kRimPenalty * mesh_->size().radius;
  if (!link.is_walked()) {
    const Leap& leap = label.tile->leaps[link.leap];
    cost += static_cast<float>(length(leap.there - leap.here)) + leap.penalty;
    point = to_local(from_above(leap.there));
  }
  const float key = cost + estimate(point);
  if (slot != kNone && labels_[slot].key <= key) return;
  const Label reached{
      Sight::of({point, point}, cost, rate), link.tile, &link, link.polygon, from, kNone, key};
  if (slot == kNone) {
    slot = static_cast<std::uint32_t>(labels_.size());
    labels_.push_back(reached);
  } else {
    labels_[slot] = reached;
  }
  push(open_, key, slot);
}

void Search::plant(NavTile& tile, std::uint32_t polygon, const Seed& seed, float cost) {
  const Rectangle<float> target{to_local(seed.part.target.low), to_local(seed.part.target.high)};
  const float key = cost + estimate(target.nearest_to({}));
  push(open_, key, labels_.size());
  labels_.push_back({Sight::of(target, cost, rate_of(tile.baked->polygons[polygon])), &tile, nullptr, polygon,
                     static_cast<std::uint32_t>(seeds_.size()), kNone, key});
  seeds_.push_back(seed);
}

}  // namespace throng::engine
