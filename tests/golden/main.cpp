// Plays the scenes on every backend that the CPU has, and compares their hashes with the committed ones.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>

#include "tests/golden/scenes.h"

namespace throng::golden {
namespace {

using Hashes = std::map<std::string, std::uint64_t>;

constexpr std::uint32_t kHostThreads = 3;

// Neighbouring items go to different threads, which gives a race its best chance.
[[maybe_unused]] void deal_out(void* /*context*/, throng_job job, void* job_context, std::size_t count) {
  std::vector<std::thread> threads;
  threads.reserve(kHostThreads);
  for (std::uint32_t worker = 0; worker < kHostThreads; ++worker) {
    threads.emplace_back([=] {
      for (std::size_t item = worker; item < count; item += kHostThreads)
        job(job_context, item, item + 1, worker);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

struct Setting {
  std::string name;
  throng_world_def def;
};

std::vector<Setting> available_backends() {
  std::vector<Setting> settings;
  throng_world_def def = throng_default_world_def();
  def.threads = 1;
  int number = THRONG_BACKEND_SCALAR;
  for (const char* name : {"scalar", "sse4", "avx2", "avx512", "neon", "wasm"}) {
    def.backend = static_cast<throng_backend>(number++);
    if (throng_backend_is_available(def.backend)) settings.push_back({name, def});
  }
  return settings;
}

// The first takes no shortcut, so new hashes come from it.
std::vector<Setting> all_settings() {
  std::vector<Setting> settings = available_backends();
  const Setting widest = settings.back();
  const auto vary = [&](const char* how) -> throng_world_def& {
    return settings.emplace_back(Setting{widest.name + how, widest.def}).def;
  };
  if constexpr (THRONG_TRIES_TBB) vary(" on 2 of TBB's threads").threads = 2;
  if constexpr (THRONG_HAS_THREADS) {
    throng_world_def& hosted = vary(" on 3 of the host's threads");
    hosted.threads = kHostThreads;
    hosted.parallel_for = deal_out;
  }
  Setting reference{"scalar with no cache", settings[0].def};
  reference.def.cache_bytes = 0;
  settings.insert(settings.begin(), reference);
  return settings;
}

std::uint64_t play(const Scene& scene, const throng_world_def& def) {
  Rig rig(def);
  scene.play(rig);
  const auto require = [&](const auto& wanted, std::uint32_t seen, const std::string& what) {
    for (const auto kind : wanted) {
      if ((seen >> kind & 1) == 0) throw std::runtime_error(scene.name + what + std::to_string(kind));
    }
  };
  require(scene.events, rig.trace().events, " has no event of kind ");
  require(scene.modes, rig.trace().modes, " has nobody in mode ");
  return rig.trace().hash;
}

Hashes read_hashes(const std::string& path) {
  std::ifstream file(path);
  Hashes hashes;
  for (std::string name; file >> name;) file >> std::hex >> hashes[name];
  if (hashes.size() != all_scenes().size())
    throw std::runtime_error(path + " does not have a hash for each scene");
  return hashes;
}

Hashes play_all(const throng_world_def& def) {
  Hashes hashes;
  for (const Scene& scene : all_scenes()) hashes[scene.name] = play(scene, def);
  return hashes;
}

void write_hashes(const std::string& path, const Hashes& hashes) {
  std::ofstream file(path);
  for (const auto& [name, hash] : hashes)
    file << name << ' ' << std::hex << std::setfill('0') << std::setw(16) << hash << '\n';
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

bool matches(const Setting& setting, const Hashes& expected) {
  std::string differing;
  for (const auto& [name, hash] : play_all(setting.def)) {
    if (!expected.contains(name) || expected.at(name) != hash) differing += " " + name;
  }
  std::cout << setting.name << (differing.empty() ? ": same" : ": DIFFERS in" + differing) << '\n'
            << std::flush;
  return differing.empty();
}

bool check(const std::string& path, const std::vector<std::string>& wanted_backends) {
  const std::vector<Setting> backends = available_backends();
  if (!wanted_backends.empty() && !std::ranges::equal(backends, wanted_backends, {}, &Setting::name)) {
    std::string names;
    for (const Setting& backend : backends) names += " " + backend.name;
    throw std::runtime_error("the backends here are not those listed, but" + names);
  }
  const std::vector<Setting> settings = all_settings();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread so far
  if (std::getenv("THRONG_UPDATE") != nullptr) write_hashes(path, play_all(settings[0].def));
  const Hashes expected = read_hashes(path);
  bool all_match = true;
  for (const Setting& setting : settings) all_match &= matches(setting, expected);
  if (!all_match) std::cout << "If the rules were meant to change, renew the hashes with THRONG_UPDATE=1\n";
  return all_match;
}

}  // namespace
}  // namespace throng::golden

int main(int count, char** arguments) {
  if (count < 2) {
    std::cerr << "usage: golden HASHES [BACKEND...]   Given backends, it requires that exactly those run\n";
    return 2;
  }
  try {
    return throng::golden::check(arguments[1], {arguments + 2, arguments + count}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "golden: " << error.what() << '\n';
    return 1;
  }
}
