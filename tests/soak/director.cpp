#include "tests/soak/director.h"

#include "tests/soak/profiles.h"

namespace throng::soak {
namespace {

constexpr int kProfiles = 3;
// Of a command to each character in each tick.
constexpr double kCommandChance = 0.04;
constexpr std::size_t kOne = 1;

throng_field field_between(Dice& dice, throng_field first, throng_field last) {
  return static_cast<throng_field>(dice.whole(first, last));
}

}  // namespace

Director::Director(Worlds& worlds, Level& level, Cast& cast, Dice& dice, const Plan& plan)
    : worlds_(worlds),
      level_(level),
      cast_(cast),
      dice_(dice),
      plan_(plan),
      rare_share_(plan.is_plain ? dice.one_of({0, 0.03}) : 0.5) {
  for (int i = 0; i < kProfiles; ++i) {
    const throng_profile_def def = random_profile(dice, plan.is_plain);
    cast.definitions.insert(cast.definitions.end(), {def, unhindered(def)});
  }
  throng_profile added{};
  for (const throng_profile_def& def : cast.definitions) worlds.call(throng_add_profile, &def, &added);
  if (plan.navigates) add_routes();
  for (int i = 0; i < plan.characters; ++i) add_character();
  cast.call_roll(worlds);
  for (const throng_character character : cast.characters) steer(character);
}

throng_character Director::anyone() {
  return cast_.characters.begin()[dice_.whole(0, static_cast<int>(cast_.characters.size()) - 1)];
}

throng_profile Director::any_profile() {
  return {static_cast<std::uint32_t>(2 * dice_.whole(0, kProfiles - 1) + 1)};
}

Vec3d Director::standing_place() {
  const Vec3d ground = level_.random_place();
  return ground + Vec3d{0, 0, dice_.one_of({2, 2, dice_.between(0, 300)})};
}

void Director::add_character() {
  const Vec3d feet = standing_place();
  throng_character added{};
  worlds_.call(throng_add_characters, any_profile(), source(&feet.x, 0), kOne, &added);
}

void Director::add_routes() {
  for (int i = 0; i < 3; ++i) {
    throng_goal goal{};
    const Vec3d place = level_.random_place();
    assign(goal.corner, place - Vec3d{60, 60, 60});
    assign(goal.opposite, place + Vec3d{60, 60, 60});
    throng_route_def def = throng_default_route_def();
    def.goals = &goal;
    def.goal_count = 1;
    def.next = last_route_;
    def.leave_on_arrival = i == 0;
    worlds_.call(throng_add_route, &def, &last_route_);
  }
  const Vec3d door = standing_place();
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = any_profile();
  def.route = last_route_;
  def.places = source(&door.x, 0);
  def.place_count = 1;
  def.rate = 4;
  def.limit = 30;
  throng_emitter emitter{};
  worlds_.call(throng_add_emitter, &def, &emitter);
}

void Director::give_commands() {
  while (cast_.characters.size() < static_cast<std::size_t>(plan_.characters)) {
    add_character();
    cast_.call_roll(worlds_);
  }
  for (double left = kCommandChance * plan_.characters; dice_.chance(left); left -= 1) {
    const throng_character who = anyone();
    if (worlds_.get(THRONG_STUCK, who) != 0 && dice_.chance(0.5)) {
      teleport(who);
    } else if (dice_.chance(rare_share_)) {
      give_rare_command(who);
    } else {
      give_everyday_command(who);
    }
  }
  std::vector<Vec3d> inputs;
  inputs.reserve(cast_.characters.size());
  for (const throng_character character : cast_.characters)
    inputs.push_back(cast_.actors[character.index].input);
  worlds_.call(throng_write, THRONG_MOVE_INPUT, cast_.characters.data(), inputs.size(),
               source(&inputs[0].x, sizeof(Vec3d)));
}

void Director::steer(throng_character who) {
  Vec3d way = dice_.within(1);
  if (dice_.chance(0.1)) way.y = 0;
  if (plan_.is_plain) way.z = 0;
  cast_.actors[who.index].input = unit(way) * dice_.one_of({0, dice_.between(0, 1), 1, 1, 1, 1});
}

void Director::give_everyday_command(throng_character who) {
  switch (dice_.whole(0, 9)) {
    case 0: return worlds_.set(THRONG_CROUCH, who, dice_.chance(0.4));
    case 1: return worlds_.set(THRONG_JUMP, who, dice_.chance(plan_.is_plain ? 0.15 : 0.6));
    case 2: return worlds_.set(THRONG_CONTROL_YAW, who, dice_.between(-400, 400));
    case 3:
      if (dice_.chance(0.5)) return;
      worlds_.set(THRONG_PROFILE, who, any_profile().number);
      return unsettle(who);
    case 4:
      if (plan_.navigates) navigate(who);
      return;
    default: return steer(who);
  }
}

void Director::give_rare_command(throng_character who) {
  switch (dice_.whole(0, 11)) {
    case 0: return teleport(who);
    case 1:
    case 2: return change_mode(who);
    case 3: return start_motion(who);
    case 4:
    case 5: return animate(who);
    case 6: return dice_.chance(0.5) ? replace(who) : correct(who);
    default: return shove(who);
  }
}

void Director::unsettle(throng_character who) {
  Actor& actor = cast_.actors[who.index];
  actor = {.generation = actor.generation, .input = actor.input};
}

void Director::teleport(throng_character who) {
  worlds_.set(THRONG_POSITION, who, standing_place());
  unsettle(who);
}

void Director::change_mode(throng_character who) {
  const double ragdoll = worlds_.get(THRONG_RAGDOLL_STATE, who);
  if (ragdoll == double{THRONG_RAGDOLL_FLAIL} || ragdoll == double{THRONG_RAGDOLL_TUCKED}) {
    worlds_.set(THRONG_RAGDOLL, who, 0);
  } else {
    const int last = plan_.navigates ? THRONG_MODE_NAV_WALKING : THRONG_MODE_CUSTOM;
    worlds_.set(THRONG_MODE, who, dice_.chance(0.5) ? int{THRONG_MODE_WALKING} : dice_.whole(0, last));
  }
  unsettle(who);
}

void Director::shove(throng_character who) {
  const Vec3d push = dice_.within(dice_.spread(10, dice_.chance(0.1) ? 1e5 : 5000));
  if (dice_.chance(0.1)) {
    const Vec3d displacement = cap(push, 1000.0);
    worlds_.call(throng_knock_back, &who, kOne, source(&displacement.x, 0), dice_.spread(0.02, 0.5));
  } else if (dice_.chance(0.2)) {
    worlds_.set(THRONG_VELOCITY, who, push);
  } else {
    worlds_.set(field_between(dice_, THRONG_FORCE, THRONG_OVERRIDE_VELOCITY), who, push);
  }
}

void Director::start_motion(throng_character who) {
  throng_motion_def def = throng_default_motion_def();
  def.kind = static_cast<throng_motion_kind>(dice_.whole(THRONG_MOTION_CONSTANT, THRONG_MOTION_JUMP_ARC));
  def.id = static_cast<std::uint32_t>(dice_.whole(0, 2));
  def.priority = dice_.whole(0, 1);
  def.duration = static_cast<float>(dice_.spread(0.02, 1));
  assign(def.velocity, narrow(dice_.within(dice_.spread(50, 3000))));
  assign(def.target, standing_place());
  def.strength = static_cast<float>(dice_.between(-2000, 2000));
  def.radius = 1500;
  def.height = static_cast<float>(dice_.between(0, 400));
  def.yaw_rate = static_cast<float>(dice_.one_of({0, 200}));
  def.finish = static_cast<throng_finish>(dice_.whole(THRONG_FINISH_KEEP, THRONG_FINISH_CAP));
  def.finish_speed = 300;
  def.additive = dice_.chance(0.4);
  def.ignores_z = dice_.chance(0.4);
  constexpr std::array<throng_curve_key, 3> kCurve{{{0, 0}, {0.3F, 0.8F}, {1, 1}}};
  def.curve = kCurve.data();
  def.curve_keys = dice_.chance(0.3) ? std::uint32_t{kCurve.size()} : 0;
  worlds_.call(throng_start_motion, &who, kOne, &def);
  if (dice_.chance(0.2)) worlds_.call(throng_stop_motion, &who, kOne, (def.id + 1) % 3);
}

void Director::animate(throng_character who) {
  const Sighting seen = worlds_.look_at({&who, 1})[0];
  const throng_profile_def& def = cast_.profile_of(seen);
  worlds_.set(THRONG_ROOT_TRANSLATION, who, dice_.within(dice_.spread(1, 200)));
  worlds_.set(THRONG_ROOT_YAW, who, dice_.between(-30, 30));
  worlds_.set(THRONG_GAIT, who, dice_.whole(THRONG_GAIT_NONE, THRONG_GAIT_SPRINTING));
  worlds_.set(THRONG_ROTATION_MODE, who, dice_.whole(THRONG_ROTATE_AS_PROFILE, THRONG_ROTATE_TO_LOOK));
  worlds_.set(THRONG_AIMING, who, dice_.chance(0.3));
  if (def.foot_ik) worlds_.set(THRONG_LEFT_FOOT, who, dice_.within(40));
  if (!def.locomotion) return;
  worlds_.set(THRONG_RAGDOLL, who, dice_.chance(0.15));
  if (seen.mode == THRONG_MODE_NONE) worlds_.set(THRONG_PELVIS, who, standing_place() + Vec3d{0, 0, 30});
}

void Director::navigate(throng_character who) {
  cast_.actors[who.index].input = {};
  worlds_.set(THRONG_WALK_SPEED, who, dice_.one_of({0, 130, 400}));
  if (dice_.chance(0.5)) {
    worlds_.set(THRONG_DESTINATION, who, level_.random_place());
  } else {
    worlds_.set(THRONG_ROUTE, who, dice_.whole(0, static_cast<int>(last_route_.number)));
  }
}

void Director::replace(throng_character who) {
  worlds_.call(throng_remove_characters, &who, kOne);
  add_character();
  cast_.call_roll(worlds_);
}

// Gives it another's state, and replays a few moves from there.
void Director::correct(throng_character who) {
  const throng_character model = anyone();
  if (!cast_.actors[model.index].is_settled) return;
  const std::vector<std::byte> bytes = worlds_.save(model);
  std::array<throng_saved_move, 3> moves{};
  for (throng_saved_move& move : moves) {
    move.seconds = 1.0 / 60;
    assign(move.move_input, narrow(dice_.within(1)));
  }
  worlds_.call(throng_correct, who, bytes.data(), bytes.size(), moves.data(),
               static_cast<std::size_t>(dice_.whole(0, moves.size())));
  unsettle(who);
}

}  // namespace throng::soak
