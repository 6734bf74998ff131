// What the C++ examples do about a refused call. A game would log it and go on.
#pragma once

#include <cstdlib>
#include <iostream>
#include <throng/throng.hpp>

inline void check(const throng::Status& status) {
  if (status) return;
  std::cerr << status.reason() << '\n';
  std::_Exit(EXIT_FAILURE);
}
