#include "tools/limits.h"

#include "tools/messages.h"

namespace throng::tools {

std::string past(const Limit& limit) {
  return "past the limit of " + count_text(limit.most) + " " + limit.of;
}

void require_within(const Limit& limit, std::uint64_t count, const std::string& place) {
  if (count > limit.most) throw BadInput(place, count_text(count) + " is " + past(limit));
}

}  // namespace throng::tools
