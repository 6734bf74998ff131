#include "tools/replay/path_log.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace throng::tools {
namespace {

// As WayFinder counts it. It is a few seconds.
constexpr double kMostWork = 150'000;
// cm that a character, or its quarry, may go before its path is looked at again.
constexpr double kBetweenChecks = 100;
constexpr std::size_t kMostGoalsTried = 6;

bool is_travelling(const Glance& glance) { return glance.leg != 0 && glance.progress != Progress::kArrived; }

// Null if that id is not in the frame.
const Glance* glance_at(std::span<const Glance> everyone, std::size_t id) {
  const auto found = std::ranges::lower_bound(everyone, id, {}, &Glance::id);
  return found != everyone.end() && found->id == id ? &*found : nullptr;
}

// The goals that are open, or failing those all, from the nearest to `point` as the crow flies.
std::vector<std::size_t> goals_near(const Leg& leg, const Vec3d& point, double time) {
  std::vector<std::tuple<bool, double, std::size_t>> ranked;
  for (std::size_t i = 0; i < leg.goals().size(); ++i) {
    const auto [low, high] = extent_of(leg.goals()[i]);
    ranked.emplace_back(!leg.is_open_at(i, time), length_squared(point - min(max(point, low), high)), i);
  }
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(ranked.size(), kMostGoalsTried));
  std::ranges::partial_sort(ranked, end);
  std::vector<std::size_t> goals;
  for (const auto& [is_closed, distance, goal] : std::span(ranked.begin(), end)) {
    if (is_closed == std::get<bool>(ranked[0])) goals.push_back(goal);
  }
  return goals;
}

}  // namespace

PathLog::PathLog(const Film& film, const Legs& legs, EmptyWorld& level, const Vec3d& origin)
    : film_(film), legs_(legs), level_(level), origin_(origin) {
  if (!legs.empty()) find_finishes();
}

void PathLog::find_finishes() {
  std::vector<Glance> before;
  for (std::size_t frame = 0; frame < film_.frames().size(); ++frame) {
    std::vector<Glance> after = glances_in(film_.frames()[frame].packed, origin_);
    for (const Glance& was : before) {
      if (!is_travelling(was)) continue;
      const Glance* is = glance_at(after, was.id);
      if (is == nullptr || is->leg != was.leg || !is_travelling(*is))
        finishes_[{was.id, was.leg}] = {was.feet, frame - 1};
    }
    before = std::move(after);
  }
}

void PathLog::add(const Now& now) {
  if (legs_.empty()) return;
  const std::vector<Glance> everyone = glances_in(film_.frames()[now.frame].packed, origin_);
  std::vector<const Glance*> lacking;
  for (const Glance& glance : everyone) {
    if (!is_travelling(glance)) continue;
    const auto current = current_.find(glance.id);
    if (current == current_.end() || !holds(current->second, glance, now, everyone))
      lacking.push_back(&glance);
  }
  // The first who cannot arrive are the ones that people ask about. The rest go by id.
  std::stable_partition(lacking.begin(), lacking.end(), [&](const Glance* glance) {
    return glance->id < Film::kAlwaysKept || film_.pinned().contains(glance->id);
  });

  // Most paths are needed at the start. What is left comes free as the run goes on.
  const double allowed =
      0.5 + 0.49 * static_cast<double>(now.frame) / static_cast<double>(film_.frames().size());
  for (const Glance* glance : lacking) {
    if (share_spent() < allowed) {
      find(*glance, now, everyone);
    } else {
      end_path(glance->id, now.frame);
    }
  }
}

// With a row on no leg, so that the page does not show a path that has ceased to hold.
void PathLog::end_path(std::uint32_t id, std::size_t frame) {
  if (current_.erase(id) > 0) paths_.add({static_cast<double>(id), static_cast<double>(frame), 0, 0, 0, 0});
}

double PathLog::share_spent() const {
  return std::max({work_ / kMostWork, static_cast<double>(found_) / kMostPaths,
                   static_cast<double>(corners_.rows()) / kMostCorners});
}

bool PathLog::holds(Current& current, const Glance& glance, const Now& now,
                    std::span<const Glance> everyone) {
  if (current.leg != glance.leg || current.epoch != now.epoch ||
      current.is_troubled != is_trouble(glance.progress))
    return false;
  if (const Quarry* quarry = legs_[glance.leg].quarry()) {
    const Glance* there = glance_at(everyone, quarry->id);
    if (there == nullptr ||
        length(there->feet - current.quarry_at) > max(kBetweenChecks, length(there->feet - glance.feet) / 4))
      return false;
  }
  if (length(glance.feet - current.checked_at) < kBetweenChecks) return true;
  WayFinder finder(level_.world(), level_.profile(glance.profile), now.polygons);
  const bool serves = finder.serves(current.way, glance.feet);
  work_ += finder.work();
  if (serves) current.checked_at = glance.feet;
  return serves;
}

void PathLog::find(const Glance& glance, const Now& now, std::span<const Glance> everyone) {
  WayFinder finder(level_.world(), level_.profile(glance.profile), now.polygons);
  Current next{{}, glance.leg, now.epoch, is_trouble(glance.progress), glance.feet, {}};
  std::size_t goal = 0;
  if (const Quarry* quarry = legs_[glance.leg].quarry()) {
    const Glance* there = glance_at(everyone, quarry->id);
    if (there == nullptr) return end_path(glance.id, now.frame);
    const auto [x, y, z] = next.quarry_at = there->feet;
    next.way = finder.find(glance.feet, {{x, y, z}, {x, y, z}, quarry->reach}, there->feet);
  } else {
    std::tie(next.way, goal) = way_to_goals(glance, now, finder);
  }
  finder.lay_on_ground(next.way);
  work_ += finder.work();
  ++found_;

  const std::vector<Vec3d>& corners = next.way.corners;
  const std::size_t count = std::min(corners.size(), kMostCorners - corners_.rows());
  paths_.add({static_cast<double>(glance.id), static_cast<double>(now.frame), static_cast<double>(glance.leg),
              static_cast<double>(goal), next.way.arrives ? 1.0 : 0.0, static_cast<double>(count)});
  for (const Vec3d& corner : std::span(corners).first(count))
    corners_.add({corner.x - origin_.x, corner.y - origin_.y, corner.z - origin_.z});
  current_.insert_or_assign(glance.id, std::move(next));
}

// A pedestrian may shun the nearest goal for its queue. So the goal is the one that it went on to reach, if
// the level stays as it is until then.
std::pair<Way, std::size_t> PathLog::way_to_goals(const Glance& glance, const Now& now,
                                                  WayFinder& finder) const {
  const Leg& leg = legs_[glance.leg];
  const auto finish = finishes_.find({glance.id, glance.leg});
  const bool is_known = finish != finishes_.end() && finish->second.frame < now.next_epoch;
  const Vec3d toward = is_known ? finish->second.feet : glance.feet;
  std::pair<Way, std::size_t> best;
  for (bool is_first = true; const std::size_t goal : goals_near(leg, toward, now.time)) {
    Way way = finder.find(glance.feet, leg.goals()[goal], toward);
    if (std::exchange(is_first, false) ||
        (way.arrives && (!best.first.arrives || way.length < best.first.length)))
      best = {std::move(way), goal};
    if (is_known && best.first.arrives) break;
  }
  return best;
}

nlohmann::json PathLog::pack(std::string& data) const {
  return {{"paths", paths_.pack(data)}, {"corners", corners_.pack(data)}};
}

}  // namespace throng::tools
