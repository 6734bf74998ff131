// What a time was measured on.
#pragma once

#include <throng/throng.h>

#include <string>

namespace throng::bench {

std::string cpu_name();

// The backend and the threads that a world gets here.
throng_world_info info_for(const throng_world_def& def);

}  // namespace throng::bench
