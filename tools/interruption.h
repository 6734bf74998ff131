#pragma once

namespace throng::tools {

// From now on, Ctrl-C, a hang-up or a request to terminate only asks the process to stop. Another, a second
// or more later, ends it at once.
void catch_interruptions();

bool is_interrupted();

}  // namespace throng::tools
