// What the figures were measured on, and against.
#include "tools/ladder/machine.h"

#include "bench/report/parts.h"
#include "bench/report/peers.h"
#include "tools/simulation/backends.h"

namespace throng::bench {

Section describe_machine(Brief& /*brief*/) {
  const throng_world_info info = info_for(throng_default_world_def());
  const auto settings = [](const std::optional<Peer>& peer) {
    return peer ? peer->settings : "Not in this build.";
  };
  return {table({{"Item", "Set-up"},
                 {"CPU", markdown_text(cpu_name()) + "; threads: " + std::to_string(info.threads)},
                 {"Compiler", THRONG_COMPILER},
                 {"Throng", std::string("Version ") + throng_version() + ", on the `" +
                                std::string(tools::backend_name(info.backend)) + "` backend."},
                 {"Jolt", settings(jolt_peer())},
                 {"Bullet", settings(bullet_peer())}},
                2)};
}

}  // namespace throng::bench
