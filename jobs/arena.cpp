#include "jobs/arena.h"

#include <algorithm>
#include <new>

#include "jobs/system.h"

namespace throng::jobs {
namespace {

constexpr std::size_t kFirstPageBytes = std::size_t{256} << 10;
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes < kHugePageBytes ? Arena::kMostAlignment : kHugePageBytes};
}

}  // namespace

void Arena::Release::operator()(std::byte* memory) const {
  unpoison(memory, bytes);  // a host's own operator delete may use it again
  ::operator delete(memory, alignment_for(bytes));
}

// After the first two, pages are the system's huge ones, which spare a large crowd most of its TLB misses.
// They grow slowly, so that few ends are wasted.
void Arena::open_page(std::size_t bytes) {
  const std::size_t number = pages_.size();
  const std::size_t size =
      std::max(bytes, number < 2 ? kFirstPageBytes << number : kHugePageBytes * (1 + number / 8));
  Page page(static_cast<std::byte*>(::operator new(size, alignment_for(size))), Release{size});
  poison(page.get(), size);
  if (size >= kHugePageBytes) prefer_huge_pages(page.get(), size);
  next_ = pages_.emplace_back(std::move(page)).get();
  left_ = size;
}

}  // namespace throng::jobs
