#include "tests/support/stage.h"

#include "tools/simulation/simulation.h"

namespace throng::test {

std::vector<throng_backend> available_backends() {
  std::vector<throng_backend> backends{THRONG_BACKEND_SCALAR, THRONG_BACKEND_SSE4, THRONG_BACKEND_AVX2,
                                       THRONG_BACKEND_AVX512, THRONG_BACKEND_NEON};
  std::erase_if(backends, [](throng_backend backend) { return !throng_backend_is_available(backend); });
  return backends;
}

throng_world_def one_thread(throng_backend backend) {
  throng_world_def def = throng_default_world_def();
  def.backend = backend;
  def.threads = 1;
  return def;
}

Stage::Stage(const Mesh& level, const throng_world_def& def) {
  must(create(def));
  if (level.triangle_count() > 0) add(level);
}

throng_body Stage::add(const Mesh& mesh, throng_body_def def) {
  throng_body body{};
  must(add_mesh(tools::mesh_def_of(mesh), def.shape));
  must(add_body(def, &body));
  must(release_shape(def.shape));
  return body;
}

std::vector<throng_event> Stage::events() {
  std::span<const throng_event> borrowed;
  must(get_events(borrowed));
  return {borrowed.begin(), borrowed.end()};
}

throng_character Stage::spawn(const Vec3d& feet, const throng_profile_def& def) {
  throng_profile profile{};
  must(add_profile(def, profile));
  throng_character character{};
  must(add_characters(profile, for_all(feet), {&character, 1}));
  return character;
}

void Stage::run(int ticks, double seconds) {
  for (int tick = 0; tick < ticks; ++tick) must(step(seconds));
}

void Stage::steer(throng_character character, const Vec3d& input, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    set(THRONG_MOVE_INPUT, character, input);
    run(1);
  }
}

Vec3d Stage::vector(throng_field field, throng_character character) const {
  Vec3d value{};
  must(read(field, {&character, 1}, target(&value.x, sizeof value)));
  return value;
}

double Stage::number(throng_field field, throng_character character) const {
  return vector(field, character).x;
}

std::uint64_t Stage::hash() const {
  std::uint64_t value = 0;
  must(hash_state(value));
  return value;
}

throng_hit Stage::first_hit(const throng_query& query) {
  throng_hit hit{};
  must(sweep({&query, 1}, {&hit, 1}));
  return hit;
}

testing::AssertionResult is_refused(const Status& status, const std::string& words, throng_status code) {
  if (status.code() == code && std::string(status.reason()).find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << status.code() << ": " << status.reason();
}

}  // namespace throng::test
