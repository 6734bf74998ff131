#include "tests/soak/trips/trial.h"

#include <algorithm>
#include <optional>

#include "simd/angles.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

constexpr int kWanderersEachPlot = 12;
constexpr double kSettleSeconds = 0.5;

// Aimless input seldom finds a door or the top of a spiral, so it may first follow a tour.
struct Wanderer {
  Tour tour{};  // what is left of it, last first
  Vec3d heading{};
  double patience = 0;  // s until it gives up this heading, or this place of the tour
  bool has_fallen = false;

  Vec3d input(Dice& dice, const Vec3d& feet, double seconds) {
    patience -= seconds;
    if (tour.empty()) {
      if (patience > 0) return heading;
      patience = dice.between(0.5, 3);
      return heading = direction_of(dice.between(0, 360));
    }
    const Vec3d way = flat(tour.back() - feet);
    if (length(way) < 20 + 300 * seconds || patience < 0) {
      tour.pop_back();
      patience = 3;
      heading = {};
    }
    return unit(way);
  }
};

struct SiteStage : Stage {
  explicit SiteStage(const Site& site) : Stage(Mesh{}) {
    throng_body_def def = throng_default_body_def();
    assign(def.pose.position, site.position);
    add(site.mesh, def);
    must(add_profile(site.profile, profile));
  }

  void populate(const std::vector<Vec3d>& places) {
    everyone.resize(places.size());
    must(add_characters(profile, tools::each_of<double>(places), everyone));
  }

  [[nodiscard]] std::vector<Vec3d> read_all(throng_field field) const {
    std::vector<Vec3d> values(everyone.size());
    must(read(field, everyone, tools::into<double>(values)));
    return values;
  }

  throng_profile profile{};
  std::vector<throng_character> everyone;
};

// Where the feet of a capsule that is let down from `above` come to rest.
std::optional<Vec3d> let_down(Stage& stage, const throng_profile_def& profile, const Vec3d& above) {
  const Vec3d up{0, 0, profile.half_height};
  const throng_hit hit = stage.first_hit(
      tools::query_between(above + up, above - Vec3d{0, 0, 2000}, profile.radius, profile.half_height));
  if (!hit.blocking || hit.start_overlap) return std::nullopt;
  return vector_of(hit.location) - up + Vec3d{0, 0, 1};
}

int ticks_in(double seconds, const Site& site) {
  return static_cast<int>(std::ceil(seconds * site.tick_rate));
}

std::vector<Wanderer> cast_wanderers(Dice& dice, const Site& site, SiteStage& stage) {
  std::vector<Wanderer> wanderers;
  std::vector<Vec3d> places;
  for (std::size_t plot = 0; plot < site.plots.size(); ++plot) {
    for (int i = 0; i < kWanderersEachPlot; ++i) {
      Wanderer wanderer;
      Vec3d above = site.middles[plot] + flat(dice.within(kPlotReach));
      above.z += dice.one_of({3, 300, 900});
      if (i % 2 == 0) {
        Tour& tour = wanderer.tour = site.plots[plot].tour;
        if (dice.chance(0.5)) std::ranges::reverse(tour);
        above = tour.back() + flat(dice.within(25)) + Vec3d{0, 0, 25};
        tour.erase(tour.begin(), tour.begin() + dice.whole(0, static_cast<int>(tour.size()) / 2));
      }
      if (const std::optional<Vec3d> feet = let_down(stage, site.profile, above)) {
        wanderers.push_back(wanderer);
        places.push_back(*feet);
      }
    }
  }
  stage.populate(places);
  return wanderers;
}

}  // namespace

std::vector<Trip> wander(Dice& dice, const Site& site) {
  const double seconds = 1 / site.tick_rate;
  SiteStage stage(site);
  std::vector<Wanderer> wanderers = cast_wanderers(dice, site, stage);
  stage.run(ticks_in(kSettleSeconds, site), seconds);
  const std::vector<Vec3d> starts = stage.read_all(THRONG_POSITION);

  std::vector<Vec3d> feet = starts, inputs(starts.size());
  for (int tick = ticks_in(kWanderSeconds, site);; --tick) {
    const std::vector<Vec3d> modes = stage.read_all(THRONG_MODE);
    for (std::size_t i = 0; i < wanderers.size(); ++i) {
      wanderers[i].has_fallen |= static_cast<int>(modes[i].x) != THRONG_MODE_WALKING;
      inputs[i] = wanderers[i].input(dice, feet[i], seconds);
    }
    if (tick == 0) break;
    must(stage.write(THRONG_MOVE_INPUT, stage.everyone, tools::each_of<double>(inputs)));
    stage.run(1, seconds);
    feet = stage.read_all(THRONG_POSITION);
    // A fall may begin and end within one tick.
    for (const throng_event& event : stage.events()) {
      if (event.kind == THRONG_EVENT_MODE_CHANGED) wanderers[event.character.index].has_fallen = true;
    }
  }

  std::vector<Trip> trips;
  for (std::size_t i = 0; i < wanderers.size(); ++i) {
    if (!wanderers[i].has_fallen) trips.push_back({starts[i], feet[i]});
  }
  return trips;
}

void travel(const Site& site, std::vector<Trip>& trips) {
  SiteStage stage(site);
  std::vector<Vec3d> starts(trips.size());
  std::ranges::transform(trips, starts.begin(), &Trip::start);
  stage.populate(starts);
  for (std::size_t i = 0; i < trips.size(); ++i) {
    throng_goal goal{{}, {}, kTripReach};
    assign(goal.corner, trips[i].goal);
    assign(goal.opposite, trips[i].goal);
    throng_route_def def = throng_default_route_def();
    def.goals = &goal;
    def.goal_count = 1;
    throng_route route{};
    must(stage.add_route(def, route));
    stage.set(THRONG_ROUTE, stage.everyone[i], static_cast<double>(route.number));
  }

  for (int tick = ticks_in(kTripSeconds, site); tick > 0; --tick) {
    stage.run(1, 1 / site.tick_rate);
    for (const throng_event& event : stage.events()) {
      Trip& trip = trips[event.character.index];
      if (event.kind == THRONG_EVENT_UNREACHABLE) trip.cause = event.cause;
      if (event.kind != THRONG_EVENT_ARRIVED) continue;
      // The engine's word is not enough.
      const Vec3d left = trip.goal - vector_of(event.point);
      trip.has_arrived =
          length(flat(left)) < kTripReach + 1 && abs(left.z) < site.profile.step_height + kHover + 1;
    }
  }
  const std::vector<Vec3d> ends = stage.read_all(THRONG_POSITION);
  for (std::size_t i = 0; i < trips.size(); ++i) trips[i].end = ends[i];
}

Trial run_trial(std::uint64_t seed) {
  Dice dice(seed);
  const Site site(dice);
  std::vector<Trip> trips = wander(dice, site);
  travel(site, trips);
  const std::size_t trip_count = trips.size();
  std::erase_if(trips, [](const Trip& trip) { return trip.has_arrived; });
  return {seed, site, trip_count, trips};
}

}  // namespace throng::test
