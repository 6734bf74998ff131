// A client predicts its player, and a server judges each move, over a link that loses, delays and reorders
// packets. Now and then a blast that the client cannot foresee throws the player, and the client rolls back.
#include <array>
#include <cstdio>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "check.h"

namespace {

constexpr std::uint32_t kMoves = 600;

// One direction of a bad network, in this process. Times are in ticks.
template <class Packet>
class Link {
 public:
  explicit Link(std::uint32_t seed) : random_(seed) {}

  void send(int now, Packet packet) {
    const bool is_lost = random_() % 4 == 0;
    if (is_lost) ++lost;
    if (!is_lost) in_flight_.emplace(now + 3 + static_cast<int>(random_() % 6), std::move(packet));
  }
  std::optional<Packet> receive(int now) {
    if (in_flight_.empty() || in_flight_.begin()->first > now) return std::nullopt;
    return std::move(in_flight_.extract(in_flight_.begin()).mapped());
  }

  int lost = 0;

 private:
  std::mt19937 random_;
  std::multimap<int, Packet> in_flight_;
};

// Every move that the server has not acknowledged, so that any one packet makes up for those that were lost.
using Moves = std::vector<throng_saved_move>;

struct Verdict {
  std::uint32_t sequence;
  std::vector<std::byte> correction;  // the player after that move; empty if the client had it right
};

// Both ends build the same world: a floor with a low stage on it, and the player.
struct Peer {
  Peer() {
    check(world.create());
    throng_body_def body = throng_default_body_def();
    check(world.add_box({-9000, -9000, -10}, {9000, 9000, 0}, body.shape));
    check(world.add_body(body));
    check(world.add_box({200, -300, 0}, {900, 900, 30}, body.shape));
    check(world.add_body(body));
    throng_profile profile{};
    check(world.add_profile(throng_default_profile_def(), profile));
    check(world.add_characters(profile, throng::source(std::array{0.0, 0.0, 2.0}.data(), 0), player));
  }

  void play(const throng_saved_move& move) {
    check(world.apply_moves(player, {&move, 1}));
    check(world.step(move.seconds, player));
  }

  throng::World world;
  std::array<throng_character, 1> player{};
};

struct Client : Peer {
  // It runs round a square, and jumps now and then.
  void predict(std::uint32_t sequence) {
    throng_saved_move move{};
    move.sequence = sequence;
    move.seconds = 1.0 / 60;
    const std::uint32_t side = sequence / 70 % 4;
    move.move_input[side % 2] = side < 2 ? 1 : -1;
    move.jump = sequence % 110 == 0 ? 1 : 0;
    play(move);
    check(world.record_moves(player, {&move, 1}));
    pending.push_back(move);
  }

  void hear(const Verdict& verdict) {
    const auto is_judged = [&](const throng_saved_move& move) { return move.sequence <= verdict.sequence; };
    const bool is_news = std::erase_if(pending, is_judged) > 0;
    if (!is_news || verdict.correction.empty()) return;
    check(world.correct(player[0], verdict.correction, pending));
    ++corrections;
  }

  Moves pending;
  int corrections = 0;
};

struct Server : Peer {
  // A real server would also limit each client's sum of `seconds` to the time that has passed.
  const Verdict& judge(const Moves& moves) {
    for (const throng_saved_move& move : moves) {
      if (move.sequence != verdict.sequence + 1) continue;
      const std::array blast{300.0, -200.0, 400.0};
      if (move.sequence % 200 == 100)
        check(world.write(THRONG_LAUNCH, player, throng::source(blast.data(), 0)));
      play(move);
      bool mispredicted = false;
      check(world.check_moves(player, {&move, 1}, {&mispredicted, 1}));
      throng::World::Bytes bytes;
      if (mispredicted) check(world.save(player[0], bytes));
      verdict = {move.sequence, {bytes.begin(), bytes.end()}};
    }
    return verdict;
  }

  Verdict verdict{};
};

}  // namespace

int main() {
  Client client;
  Server server;
  Link<Moves> up(1);
  Link<Verdict> down(2);
  std::uint32_t made = 0;
  for (int now = 0; made < kMoves || !client.pending.empty(); ++now) {
    if (made < kMoves) client.predict(++made);
    up.send(now, client.pending);
    while (const auto moves = up.receive(now)) down.send(now, server.judge(*moves));
    while (const auto verdict = down.receive(now)) client.hear(*verdict);
  }

  std::array<std::uint64_t, 2> hashes{};
  check(client.world.hash_state(hashes[0]));
  check(server.world.hash_state(hashes[1]));
  std::printf("%u moves, %d packets lost, %d corrections; client and server %s\n", made, up.lost + down.lost,
              client.corrections, hashes[0] == hashes[1] ? "agree bit for bit" : "differ");
  return hashes[0] == hashes[1] && client.corrections > 0 ? 0 : 1;
}
