// Where a Search begins: at the goals, or failing them, at the nearest ground that will do.
#include <algorithm>

#include "engine/navigation/search.h"

namespace throng::engine {

// A goal may cover any number of tiles, so they are looked at only as the search gets to them.
void Search::add_lead(const Quest& quest, const Lead& lead) {
  const NavSize& size = mesh_->size();
  const Goal& goal = quest.goals[lead.goal];
  const Rectangle<double> square{size.origin_of(lead.key), size.origin_of({lead.key.x + 1, lead.key.y + 1})};
  const Vec2d near = square.nearest_to(from_above(goal.nearest_to(square.low.level())));
  const double distance = length(flat(goal.nearest_to(near.level()) - near.level()));
  const std::size_t index = Entry::kLead + leads_.size();
  if (has_flooded_goals_) {
    push(next_nearest_, static_cast<float>(distance), index);
  } else if (distance <= (goal.is_point() ? goal.reach : 0)) {
    push(open_, static_cast<float>(distance) + estimate(to_local(square.nearest_to(origin_))), index);
  } else {
    return;
  }
  leads_.push_back(lead);
}

void Search::follow_lead(const Quest& quest, Lead lead) {
  const Goal& goal = quest.goals[lead.goal];
  NavTile& tile = mesh_->baked(lead.key);
  slots_of(tile);
  work_ += tile.baked->polygons.size() / 4;
  for (std::uint32_t i = 0; i < tile.baked->polygons.size(); ++i) {
    if (has_flooded_goals_) {
      if (last_label_of(tile, i) != kNone) continue;
      push(next_nearest_, shortfall(goal, tile, i), candidates_.size());
      candidates_.push_back({&tile, i, lead.goal});
      ++work_;
    } else if (const std::optional<GoalPart> part = part_of_goal(*mesh_, tile, i, goal)) {
      has_ground_ = true;
      // It would otherwise pay to end on cheap ground beside the goal.
      const float short_by = goal.is_point() ? static_cast<float>(length(part->middle - goal.box.low)) : 0;
      plant(tile, i, {*part, {THRONG_CAUSE_NONE, lead.goal}}, short_by * rate_of(tile.baked->polygons[i]));
    }
  }
  for (const std::int8_t way : std::array<std::int8_t, 2>{-1, 1}) {
    if (lead.north == 0 && lead.east != -way)
      add_lead(quest, {{lead.key.x + way, lead.key.y}, lead.goal, way, 0});
    if (lead.north != -way) add_lead(quest, {{lead.key.x, lead.key.y + way}, lead.goal, 0, way});
  }
}

namespace {

// Each is nearest to the other, or all but.
NavPlace nearest_to_goal(const NavMesh& mesh, const Goal& goal, NavTile& tile, std::uint32_t polygon) {
  const Vec3d middle = mesh.place_on(tile, polygon, middle_of(tile.outline_of(polygon))).point;
  const NavPlace place = mesh.nearest_on(tile, polygon, goal.nearest_to(middle));
  return goal.is_point() ? place : mesh.nearest_on(tile, polygon, goal.nearest_to(place.point));
}

}  // namespace

// Nobody should wait on a rim. But the feet sink as they hang, so a goal just under one can be reached.
float Search::shortfall(const Goal& goal, NavTile& tile, std::uint32_t polygon) const {
  const Vec3d point = nearest_to_goal(*mesh_, goal, tile, polygon).point;
  const Vec3f way = narrow(goal.nearest_to(point) - point);
  const float radius = mesh_->size().radius;
  if (!tile.baked->polygons[polygon].is_rim) return length(way);
  return length(flat(way)) < radius / 4 && way.z < 0 && way.z > -radius ? length(flat(way))
                                                                        : length(way) + radius;
}

void Search::stand_in(const Candidate& candidate, const Quest& quest, throng_cause cause) {
  const Vec3d point =
      nearest_to_goal(*mesh_, quest.goals[candidate.goal], *candidate.tile, candidate.polygon).point;
  first_of_flood_ = static_cast<std::uint32_t>(labels_.size());
  plant(*candidate.tile, candidate.polygon,
        {{{from_above(point), from_above(point)}, point}, {cause, candidate.goal}}, 0);
}

void Search::try_next_nearest(const Quest& quest) {
  if (has_settled_) {
    is_done_ = true;
  } else if (!std::exchange(has_flooded_goals_, true)) {
    for (std::uint32_t i = 0; i < quest.goals.size(); ++i)
      add_lead(quest,
               {mesh_->size().key_at(from_above(quest.goals[i].nearest_to(origin_.level()))), i, 0, 0});
  } else if (const Entry entry = pop(next_nearest_); entry.index >= Entry::kLead) {
    follow_lead(quest, leads_[entry.index - Entry::kLead]);
  } else if (const Candidate& next = candidates_[entry.index];
             last_label_of(*next.tile, next.polygon) == kNone) {
    stand_in(next, quest, cause_of_shortfall());
  }
}

void Search::flood(const Quest& quest) {
  constexpr std::size_t kMostVainLeads = 1024;
  constexpr std::uint64_t kFloodEvery = 256;  // work
  if (flood_.empty()) {
    // The goals must have been seen, since the cause depends on them, and one may be on this island after
    // all.
    const auto lead =
        std::ranges::find_if(open_, [&](const Entry& entry) { return entry.index >= Entry::kLead; });
    if (lead == open_.end() || has_ground_ || leads_.size() > quest.goals.size() + kMostVainLeads)
      return settle_for_nearest(quest, cause_of_shortfall());
    flood_due_ = work_ + kFloodEvery;
    return;
  }
  const Entry entry = pop(flood_);
  nearest_flooded_ = std::max(nearest_flooded_, entry);
  const auto [tile, polygon, goal] = candidates_[entry.index];
  const auto is_here = [&, at = candidates_[entry.index]](const Goal& one) {
    return part_of_goal(*mesh_, *at.tile, at.polygon, one).has_value();
  };
  work_ += quest.goals.size() / 4;
  if (last_label_of(*tile, polygon) != kNone || std::ranges::any_of(quest.goals, is_here)) {
    flood_due_ = UINT64_MAX;
    return;
  }
  for (const Link& link : tile->links_of(polygon)) {
    if ((!link.is_walked() && !tile->leaps[link.leap].leads_out) ||
        is_blocked(quest, *tile, polygon, link, true) ||
        !mesh_->may_enter(link, tile->baked->polygons[polygon]) ||
        std::exchange(slots_of(*link.tile).is_flooded[link.polygon], 1) != kNone)
      continue;
    work_ += 2;
    push(flood_, shortfall(quest.goals[goal], *link.tile, link.polygon), candidates_.size());
    candidates_.push_back({link.tile, link.polygon, goal});
  }
  flood_due_ = work_ + (has_flooded_goals_ ? kFloodEvery / 8 : kFloodEvery);
}

// The flood has shown the way there, so the labels begin again and cannot fail.
void Search::settle_for_nearest(const Quest& quest, throng_cause cause) {
  has_settled_ = true;
  flood_due_ = UINT64_MAX;
  labels_.clear();
  open_.clear();
  std::ranges::fill(slots_, kNone);
  stand_in(candidates_[nearest_flooded_.index], quest, cause);
}

}  // namespace throng::engine
