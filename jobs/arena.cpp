#include "jobs/arena.h"

#include <algorithm>

namespace throng::jobs {

void Arena::open_page(std::size_t bytes) {
  constexpr std::size_t kPageBytes = std::size_t{256} << 10;
  if (open_pages_ == pages_.size()) pages_.emplace_back();
  Page& page = pages_[open_pages_];
  if (page.bytes < bytes) {
    const std::size_t size = std::max(bytes, kPageBytes);
    page = {std::make_unique_for_overwrite<std::byte[]>(size), size};
  }
  ++open_pages_;
  next_ = page.memory.get();
  left_ = page.bytes;
}

}  // namespace throng::jobs
