// A horde game in Unity's axes and metres. A player runs from 5,000 chasers, shoots and dashes, and gets
// behind a door that a trigger opens and shuts. The server owns the horde. The client predicts only its own
// player, and hears of each move six ticks late.
#include <array>
#include <cstdio>
#include <deque>
#include <vector>

#include "check.h"

namespace {

constexpr double kTick = 1.0 / 60;
constexpr std::uint32_t kTicks = 420, kDelay = 6, kChasers = 5000;
constexpr std::uint32_t kPlayerLayer = 1, kChaserLayer = 2;

using Point = std::array<double, 3>;

// Both ends build the same yard. The player starts at the origin, and the door is 40 m ahead.
struct Peer {
  Peer() {
    throng_world_def def = throng_default_world_def();
    def.space = THRONG_SPACE_UNITY;
    check(world.create(def));
    add_box({-60, -1, -90}, {60, 0, 60});
    add_box({-60, 0, 40}, {-2, 4, 41});
    add_box({2, 0, 40}, {60, 4, 41});
    door = add_box({-2, 0, 40}, {2, 4, 41});

    throng_trigger_def porch = throng_default_trigger_def();
    porch.pose.position[2] = 40;
    porch.radius = 5;
    porch.ignored_layers = 1 << kChaserLayer;
    throng_trigger trigger{};
    check(world.add_trigger(porch, trigger));

    throng_profile_def hero = throng_default_profile_def_for(world.get());
    hero.layer = kPlayerLayer;
    hero.priority = 1;
    throng_profile profile{};
    check(world.add_profile(hero, profile));
    check(world.add_characters(profile, throng::source(Point{}.data(), 0), {&player, 1}));
    throng_profile_def zombie = throng_default_profile_def_for(world.get());
    zombie.layer = kChaserLayer;
    zombie.walk_speed = 4;
    zombie.muted_events = 1 << THRONG_EVENT_IMPACT;
    check(world.add_profile(zombie, chaser));
    throng_route_def chase = throng_default_route_def();
    chase.quarry = player;
    check(world.add_route(chase, route));
  }

  throng_body add_box(const Point& corner, const Point& opposite) {
    throng_body_def def = throng_default_body_def();
    throng_body body{};
    check(world.add_box(corner, opposite, def.shape));
    check(world.add_body(def, &body));
    return body;
  }

  void play(const throng_saved_move& move, std::span<const throng_action> actions) {
    check(world.apply_actions(player, actions));
    check(world.apply_moves({&player, 1}, {&move, 1}));
    check(world.step(move.seconds));
    std::span<const throng_event> events;
    check(world.get_events(events));
    for (const throng_event& event : events) {
      if (event.kind == THRONG_EVENT_TRIGGER_ENTERED) check(world.remove_body(door));
      if (event.kind == THRONG_EVENT_TRIGGER_LEFT) door = add_box({-2, 0, 40}, {2, 4, 41});
    }
  }

  Point position() const {
    Point feet{};
    check(world.read(THRONG_POSITION, {&player, 1}, throng::target(feet.data(), 0)));
    return feet;
  }

  throng::World world;
  throng_character player{};
  throng_body door{};
  throng_profile chaser{};
  throng_route route{};
};

struct Verdict {
  std::uint32_t sequence;
  std::vector<std::byte> correction;  // empty if the client had it right
};

struct Server : Peer {
  Server() {
    std::vector<Point> places;
    for (std::uint32_t row = 0; row < kChasers / 100; ++row) {
      for (int column = -50; column < 50; ++column) places.push_back({1.0 * column, 0, -6.0 - row});
    }
    std::vector<throng_character> horde(kChasers);
    check(world.add_characters(chaser, throng::source(places[0].data(), sizeof(Point)), horde));
    check(world.write(THRONG_ROUTE, horde, throng::source(&route.number, 0)));
  }

  // At the nearest chaser, unless a wall is in the way.
  void shoot() {
    const auto [x, y, z] = position();
    const Point muzzle{x, y + 1.2, z};
    std::uint32_t count = 0;
    std::span<const throng_touch> nearest;
    check(world.find_nearest_characters(throng::source(muzzle.data(), 0), {&player, 1}, 1, 50, 0, {&count, 1},
                                        nearest));
    if (nearest.empty()) return;
    throng_query shot{{x, muzzle[1], z}, {}, 0, 0, 0, 0};
    check(world.read(THRONG_POSITION, {&nearest[0].character, 1}, throng::target(shot.end, 0)));
    shot.end[1] += 1.2;
    throng_hit hit{};
    check(world.cast(THRONG_AMONG_ALL, {&shot, 1}, {&player, 1}, {&hit, 1}));
    if (hit.character.generation == 0) return;
    check(world.remove_characters({&hit.character, 1}));
    ++kills;
  }

  Verdict judge(const throng_saved_move& move, std::span<const throng_action> actions) {
    // A blast that the client cannot foresee, just before its first dash.
    if (move.sequence == 57)
      check(world.write(THRONG_LAUNCH, {&player, 1}, throng::source(Point{0.5, 3, 0}.data(), 0)));
    play(move, actions);
    if (move.sequence % 6 == 0) shoot();
    bool mispredicted = false;
    check(world.check_moves({&player, 1}, {&move, 1}, {&mispredicted, 1}));
    throng::World::Bytes bytes;
    if (mispredicted) check(world.save(player, bytes));
    return {move.sequence, {bytes.begin(), bytes.end()}};
  }

  int kills = 0;
};

struct Client : Peer {
  // It runs for the door, and dashes every two seconds. Returns the actions of that move.
  std::span<const throng_action> predict(std::uint32_t sequence) {
    throng_saved_move move{};
    move.sequence = sequence;
    move.seconds = kTick;
    move.move_input[2] = 1;
    const std::size_t earlier = actions.size();
    if (sequence % 120 == 60) {
      throng_action& dash = actions.emplace_back(throng_default_action_for(world.get()));
      dash.sequence = sequence;
      dash.kind = THRONG_ACTION_START_MOTION;
      dash.motion.duration = 0.2F;
      dash.motion.velocity[2] = 20;
      dash.motion.ignores_z = true;
      dash.motion.finish = THRONG_FINISH_CAP;
      dash.motion.finish_speed = 6;
    }
    play(move, std::span(actions).subspan(earlier));
    check(world.record_moves({&player, 1}, {&move, 1}));
    pending.push_back(move);
    return std::span(actions).subspan(earlier);
  }

  // The moves that are already on their way were made before this correction, so theirs would repeat it.
  void hear(const Verdict& verdict) {
    std::erase_if(pending, [&](const throng_saved_move& move) { return move.sequence <= verdict.sequence; });
    std::erase_if(actions, [&](const throng_action& action) { return action.sequence <= verdict.sequence; });
    if (verdict.correction.empty() || verdict.sequence <= replayed_up_to) return;
    check(world.correct(player, verdict.correction, pending, actions));
    replayed_up_to = pending.empty() ? verdict.sequence : pending.back().sequence;
    ++corrections;
  }

  std::vector<throng_saved_move> pending;
  std::vector<throng_action> actions;
  std::uint32_t replayed_up_to = 0;
  int corrections = 0;
};

}  // namespace

int main() {
  Client client;
  Server server;
  std::deque<Verdict> on_the_wire;
  for (std::uint32_t sequence = 1; sequence <= kTicks; ++sequence) {
    const std::span<const throng_action> actions = client.predict(sequence);
    on_the_wire.push_back(server.judge(client.pending.back(), actions));
    if (on_the_wire.size() <= kDelay) continue;
    client.hear(on_the_wire.front());
    on_the_wire.pop_front();
  }

  const bool agree = client.position() == server.position();
  std::printf(
      "%d of %u chasers shot; the player is %.1f m past the door; %d correction; client and server %s\n",
      server.kills, kChasers, server.position()[2] - 41, client.corrections,
      agree ? "agree bit for bit" : "differ");
  return agree && server.kills > 0 && server.position()[2] > 46 && client.corrections == 1 ? 0 : 1;
}
