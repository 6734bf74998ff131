#include "tests/soak/crowd_episode.h"

#include <algorithm>

#include "tests/soak/venue.h"

namespace throng::soak {
namespace {

constexpr int kCrowdTicks = 150;
constexpr int kSizes = 3;  // profiles 1 to 3; the giant's comes after them
constexpr std::uint32_t kGiant = kSizes + 1;

throng_profile_def crowd_profile(Dice& dice, double radius) {
  throng_profile_def def = throng_default_profile_def();
  def.radius = static_cast<float>(radius);
  def.half_height = def.radius * static_cast<float>(dice.one_of({1, 1.5, 2.6, 2.6, 4}));
  def.crouched_half_height = max(def.radius, def.half_height / 2);
  def.walk_speed = static_cast<float>(dice.one_of({140, 600, dice.spread(50, 1000), dice.spread(100, 2e4)}));
  def.max_accel = max(def.max_accel, 4 * def.walk_speed);
  def.avoidance = dice.chance(0.25);
  def.slows_in_crowds = def.avoidance && dice.chance(0.5);
  def.leave_ledges = dice.chance(0.7);
  def.collide_characters = true;
  def.nav_cell = 25;
  return def;
}

// Masses are mostly equal, since each shove excuses the overlaps that follow from it.
std::vector<throng_profile_def> crowd_profiles(Dice& dice) {
  std::vector<throng_profile_def> defs;
  const double usual = dice.spread(12, 45);
  const double variety = dice.one_of({1, 1.3, 2.5});
  defs.reserve(kGiant);
  for (int i = 0; i < kSizes; ++i)
    defs.push_back(crowd_profile(dice, usual * dice.spread(1 / variety, variety)));
  defs.push_back(crowd_profile(dice, usual * dice.spread(4, 20)));
  if (dice.chance(0.15)) {
    for (throng_profile_def& def : defs) def.mass = static_cast<float>(dice.spread(20, 2000));
  }
  if (dice.chance(0.1)) {
    defs[0].layer = kGhostLayer;
    defs[1].ignored_layers = 1U << kGhostLayer;
  }
  return defs;
}

struct CrowdPlan {
  explicit CrowdPlan(Dice& dice)
      : characters(static_cast<int>(dice.spread(30, 600))),
        storeys(dice.chance(0.5) ? 1 : std::min(static_cast<int>(dice.spread(2, 20)), characters / 10)),
        has_giant(dice.chance(0.3)),
        navigates(dice.chance(0.15)),
        usual_seconds(dice.one_of(
            {1.0 / 240, 1.0 / 60, 1.0 / 60, 1.0 / 30, dice.spread(0.01, 0.25), dice.spread(0.25, 3)})),
        odd_tick_chance(dice.one_of({0, 0.05})),
        some_chance(dice.one_of({0, 0.1, 0.9})),
        upset_chance(dice.one_of({0, 0.1, 0.5})),
        leap_chance(dice.one_of({0, 0, 0.5})) {}

  int characters, storeys;
  bool has_giant;  // if not, its profile goes unused
  bool navigates;
  double usual_seconds;
  double odd_tick_chance, some_chance, upset_chance, leap_chance;  // in each tick
};

Venue venue_for(Dice& dice, const CrowdPlan& plan, std::span<const throng_profile_def> defs) {
  double radius = 0;
  double height = 0;
  for (const throng_profile_def& def : defs.first(plan.has_giant ? kGiant : kSizes)) {
    radius = max(radius, double{def.radius});
    height = max(height, 2.0 * def.half_height);
  }
  // Of the squares round those on one storey.
  double area = 0;
  for (const throng_profile_def& def : defs.first(kSizes))
    area += square(2.0 * def.radius) * plan.characters / (kSizes * plan.storeys);
  const double half = sqrt(area / dice.spread(0.1, 0.6) + square(3 * radius)) / 2;
  return {dice, plan.storeys, half, radius, height};
}

class CrowdEpisode {
 public:
  CrowdEpisode(Dice& dice, Worlds& worlds, Sitting& sitting)
      : dice_(dice),
        worlds_(worlds),
        sitting_(sitting),
        plan_(dice),
        cast_{crowd_profiles(dice), {}, {}},
        venue_(venue_for(dice, plan_, cast_.definitions)),
        level_(worlds, dice, venue_.pieces()),
        umpire_(worlds, level_, cast_, sitting) {
    throng_profile added{};
    for (const throng_profile_def& def : cast_.definitions) worlds.call(throng_add_profile, &def, &added);
    if (plan_.has_giant) add(kGiant);
    for (int i = 0; i < plan_.characters; ++i) add(any_size());
  }

  void run() {
    for (sitting_.tick = 1; sitting_.tick <= kCrowdTicks; ++sitting_.tick) {
      if (sitting_.tick == 1 || dice_.chance(0.03)) give_orders();
      if (dice_.chance(plan_.upset_chance)) upset();
      if (dice_.chance(plan_.leap_chance))
        worlds_.set(dice_.chance(0.5) ? THRONG_JUMP : THRONG_CROUCH, anyone(), dice_.chance(0.6));
      for (const throng_character who : cast_.characters)
        worlds_.set(THRONG_MOVE_INPUT, who, cast_.actors[who.index].input);
      step();
    }
  }

 private:
  std::uint32_t any_size() { return static_cast<std::uint32_t>(dice_.whole(1, kSizes)); }

  throng_character anyone() {
    return cast_.characters.begin()[dice_.whole(0, static_cast<int>(cast_.characters.size()) - 1)];
  }

  Vec3d any_place(double radius) { return level_.origin() + venue_.random_place(dice_, radius); }

  // Clear of everyone, unless that is hard to find.
  Vec3d free_place(std::uint32_t profile) {
    constexpr int kTries = 200;
    const throng_profile_def& def = cast_.definitions[profile - 1];
    const std::vector<Sighting> others = worlds_.look_at(cast_.characters);
    Vec3d feet{};
    const auto is_in_the_way = [&](const Sighting& other) {
      return length(flat(other.feet - feet)) < def.radius + cast_.profile_of(other).radius &&
             abs(other.centre().z - feet.z - def.half_height) < other.half_height + def.half_height;
    };
    for (int i = 0; i < kTries; ++i) {
      feet = any_place(def.radius);
      if (std::ranges::none_of(others, is_in_the_way)) break;
    }
    return feet;
  }

  void add(std::uint32_t profile) {
    const Vec3d feet = free_place(profile);
    throng_character added{};
    worlds_.call(throng_add_characters, throng_profile{profile}, source(&feet.x, 0), std::size_t{1}, &added);
    cast_.call_roll(worlds_);
    cast_.actors[added.index].input = unit(flat(dice_.within(1)));
  }

  // They close on one spot, cross in two streams, all go one way, or wander. Any share of them stands idle.
  void give_orders() {
    const int pattern = dice_.whole(0, 4);
    const double idle_share = dice_.one_of({0, 0, 0, 0.5, 0.97});
    const Vec3d spot = any_place(0);
    const Vec3d stream = unit(flat(dice_.within(1)));
    for (const throng_character who : cast_.characters) {
      const Sighting seen = worlds_.look_at({&who, 1})[0];
      const Vec3d inward = unit(flat(spot - seen.feet));
      const std::array ways{inward, inward, stream * dice_.one_of({-1, 1}), stream,
                            unit(flat(dice_.within(1)))};
      Actor& actor = cast_.actors[who.index];
      actor.input = dice_.chance(idle_share) ? Vec3d{} : ways.begin()[pattern];
      if (!plan_.navigates || seen.profile == kGiant) continue;
      worlds_.set(THRONG_ROUTE, who, 0);
      if (dice_.chance(0.2)) {
        actor.input = {};
        worlds_.set(THRONG_DESTINATION, who, spot);
      }
      if (dice_.chance(0.5)) continue;
      worlds_.set(THRONG_MODE, who, dice_.chance(0.7) ? THRONG_MODE_NAV_WALKING : THRONG_MODE_WALKING);
      actor.is_settled = false;
    }
  }

  // Changes who is where, behind the back of whatever the engine keeps from tick to tick.
  void upset() {
    const throng_character who = anyone();
    const auto profile = static_cast<std::uint32_t>(worlds_.get(THRONG_PROFILE, who));
    switch (dice_.whole(0, 9)) {
      case 0: memento_ = {worlds_.save(), cast_}; return;
      case 1:
        if (memento_.first.empty()) return;
        worlds_.call(throng_restore_world, memento_.first.data(), memento_.first.size());
        cast_ = memento_.second;
        return;
      case 2:
      case 3:
        worlds_.call(throng_remove_characters, &who, std::size_t{1});
        cast_.call_roll(worlds_);
        return add(profile);
      case 4: return add(any_size());
      case 5: return worlds_.set(THRONG_VELOCITY_CHANGE, who, flat(dice_.within(dice_.spread(100, 3e4))));
      case 6:
        if (profile != kGiant) worlds_.set(THRONG_PROFILE, who, any_size());
        break;
      case 7: worlds_.set(THRONG_POSITION, who, any_place(cast_.definitions[profile - 1].radius)); break;
      default: worlds_.set(THRONG_POSITION, who, free_place(profile));
    }
    cast_.actors[who.index].is_settled = false;
  }

  void step() {
    const double seconds =
        dice_.chance(plan_.odd_tick_chance) ? dice_.spread(1.0 / 240, THRONG_MAX_STEP) : plan_.usual_seconds;
    umpire_.before_step(seconds);
    if (dice_.chance(plan_.upset_chance / 10))
      umpire_.move_by_hand(anyone(), flat(dice_.within(dice_.spread(1, 300))), true);
    umpire_.after_step(step_all_or_some(worlds_, dice_, cast_.characters, seconds, plan_.some_chance));
  }

  Dice& dice_;
  Worlds& worlds_;
  Sitting& sitting_;
  CrowdPlan plan_;
  Cast cast_;
  Venue venue_;
  Level level_;
  Umpire umpire_;
  std::pair<std::vector<std::byte>, Cast> memento_;
};

}  // namespace

void run_crowd_episode(Dice& dice, Worlds& worlds, Sitting& sitting) {
  CrowdEpisode(dice, worlds, sitting).run();
}

}  // namespace throng::soak
