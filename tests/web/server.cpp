// The native server that a browser's client predicts against. It takes saved moves on its input. To each it
// answers with the size of the saved player, whether the move was mispredicted, the hash, and then those
// bytes.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <throng/throng.hpp>

namespace {

constexpr std::uint32_t kShovedAt = 60;  // the client cannot foresee it

void must(const throng::Status& status) {
  if (status) return;
  std::fprintf(stderr, "server: %s\n", status.reason());
  std::_Exit(1);
}

// The client builds the same: a floor, a step and a wall, in metres with Y up.
throng_character set_up(throng::World& world) {
  using Corner = std::array<double, 3>;
  throng_world_def def = throng_default_world_def();
  def.space = THRONG_SPACE_GLTF;
  must(world.create(def));
  for (const auto& [corner, opposite] : {std::pair<Corner, Corner>{{-20, -1, -20}, {20, 0, 20}},
                                         {{-20, 0, 2}, {20, 0.3, 20}},
                                         {{-20, 0, 7}, {20, 3, 8}}}) {
    throng_body_def body = throng_default_body_def();
    must(world.add_box(corner, opposite, body.shape));
    must(world.add_body(body));
  }
  throng_profile profile{};
  must(world.add_profile(throng_default_profile_def_for(world.get()), profile));
  throng_character player{};
  const Corner origin{};
  must(world.add_characters(profile, throng::source(origin.data(), 0), {&player, 1}));
  return player;
}

template <class T>
void send(const T& value) {
  std::fwrite(&value, sizeof value, 1, stdout);
}

}  // namespace

int main() {
  throng::World world;
  const throng_character player = set_up(world);
  for (throng_saved_move move{}; std::fread(&move, sizeof move, 1, stdin) == 1;) {
    const std::array<double, 3> shove{3, 2, 0};
    if (move.sequence == kShovedAt)
      must(world.write(THRONG_LAUNCH, {&player, 1}, throng::source(shove.data(), 0)));
    must(world.apply_moves({&player, 1}, {&move, 1}));
    must(world.step(move.seconds));
    bool is_mispredicted = false;
    must(world.check_moves({&player, 1}, {&move, 1}, {&is_mispredicted, 1}));
    std::uint64_t hash = 0;
    must(world.hash_state(hash));
    throng::World::Bytes bytes;
    must(world.save(player, bytes));
    send(static_cast<std::uint32_t>(bytes.size()));
    send(std::uint32_t{is_mispredicted ? 1U : 0U});
    send(hash);
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    std::fflush(stdout);
  }
}
