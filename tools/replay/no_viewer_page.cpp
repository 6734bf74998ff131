#include "tools/replay/viewer_page.h"

std::string_view throng::tools::viewer_page() { return {}; }
