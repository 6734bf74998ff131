// A list of dictionaries as the library's actions.
#pragma once

#include <deque>

#include "bindings/python/src/records.h"

namespace throng::python {

// Keeps alive the curves that its actions point to.
class Actions {
 public:
  Actions(World& world, py::handle values);
  Actions(const Actions&) = delete;
  Actions& operator=(const Actions&) = delete;

  [[nodiscard]] const throng_action* data() const { return actions_.data(); }
  [[nodiscard]] std::size_t count() const { return actions_.size(); }

 private:
  void assign_motion(throng_motion_def& motion, py::handle value, const std::string& name);

  std::vector<throng_action> actions_;
  std::deque<Records<throng_curve_key>> curves_;
};

}  // namespace throng::python
