// All that the library asks of the operating system, beyond standard C++.
#pragma once

#include <cstddef>

namespace throng::jobs {

// Only advice, which a system may lack or ignore.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace throng::jobs
