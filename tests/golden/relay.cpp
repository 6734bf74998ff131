// Hands a run from one platform to another: `relay save FOLDER` on the first, then `relay resume FOLDER` on
// the second, which must come to the same end.
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "tests/golden/yard.h"

namespace throng::golden {
namespace {

void write_file(const std::string& path, World::Bytes bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush())
    throw std::runtime_error("cannot write " + path);
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

World::Bytes bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

std::string hash_after(Rig& rig, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) must(rig.step(kTick));
  std::uint64_t hash = 0;
  must(rig.hash_state(hash));
  return std::to_string(hash);
}

void relay(bool saves, const std::string& folder) {
  constexpr int kTicks = 40;
  throng_world_def def = throng_default_world_def();
  def.backend = THRONG_BACKEND_SCALAR;
  Rig rig(def);
  build_yard(rig);
  const throng_profile profile = rig.profile_with({{"avoidance", 1}, {"foot_ik", 1}, {"locomotion", 1}});
  if (!saves) {
    must(rig.load_navigation(bytes_of(read_file(folder + "/bake"))));
    must(rig.restore(bytes_of(read_file(folder + "/snapshot"))));
    if (hash_after(rig, kTicks) != read_file(folder + "/hash"))
      throw std::runtime_error("the run ends elsewhere");
    return;
  }
  World::Bytes bytes;
  must(rig.bake_navigation(profile));
  must(rig.save_navigation(bytes));
  write_file(folder + "/bake", bytes);
  rig.set_random(THRONG_DESTINATION, rig.spawn(profile, 200, {-1200, -1200, kAboveYard}, 140),
                 {1300, 1300, 0});
  hash_after(rig, kTicks);
  must(rig.save(bytes));
  write_file(folder + "/snapshot", bytes);
  write_file(folder + "/hash", bytes_of(hash_after(rig, kTicks)));
}

}  // namespace
}  // namespace throng::golden

int main(int count, char** arguments) {
  const std::string verb = count == 3 ? arguments[1] : "";
  if (verb != "save" && verb != "resume") {
    std::cerr << "usage: relay save|resume FOLDER\n";
    return 2;
  }
  try {
    throng::golden::relay(verb == "save", arguments[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "relay: " << error.what() << '\n';
    return 1;
  }
}
