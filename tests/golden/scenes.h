// Scenes that between them use every feature. They call no maths library, whose results differ by platform.
#pragma once

#include <span>

#include "tests/golden/rig.h"

namespace throng::golden {

struct Scene {
  const char* name;
  void (*play)(Rig& rig);
  // What must happen in it, so that renewing the hashes cannot hide that it has stopped testing something.
  std::vector<throng_event_kind> events;
  std::vector<throng_mode> modes;
};

std::vector<Scene> all_scenes();

}  // namespace throng::golden
