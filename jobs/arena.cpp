#include "jobs/arena.h"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace throng::jobs {
namespace {

constexpr std::size_t kFirstPageBytes = std::size_t{256} << 10;
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes < kHugePageBytes ? Arena::kMostAlignment : kHugePageBytes};
}

}  // namespace

void Arena::Release::operator()(std::byte* memory) const { ::operator delete(memory, alignment_for(bytes)); }

// After the first two, pages are the system's huge ones, which spare a large crowd most of its TLB misses.
void Arena::open_page(std::size_t bytes) {
  if (open_pages_ == pages_.size()) pages_.emplace_back(nullptr, Release{0});
  Page& page = pages_[open_pages_];
  if (page.get_deleter().bytes < bytes) {
    const std::size_t size =
        std::max(bytes, open_pages_ < 2 ? kFirstPageBytes << open_pages_ : kHugePageBytes);
    page = Page(static_cast<std::byte*>(::operator new(size, alignment_for(size))), Release{size});
#ifdef __linux__
    if (size >= kHugePageBytes) madvise(page.get(), size, MADV_HUGEPAGE);  // only advice, so it may fail
#endif
  }
  ++open_pages_;
  next_ = page.get();
  left_ = page.get_deleter().bytes;
}

}  // namespace throng::jobs
