#include "bench/report/peers.h"

#include "bench/bullet/crowd.h"
#include "bench/jolt/crowd.h"

namespace throng::bench {

std::optional<Peer> jolt_peer() {
#ifdef THRONG_HAS_JOLT
  return Peer{{"Jolt", start_jolt_crowd}, jolt_settings()};
#else
  return std::nullopt;
#endif
}

std::optional<Peer> bullet_peer() {
#ifdef THRONG_HAS_BULLET
  return Peer{{"Bullet", start_bullet_crowd}, bullet_settings()};
#else
  return std::nullopt;
#endif
}

}  // namespace throng::bench
