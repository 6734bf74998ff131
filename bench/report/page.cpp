#include "bench/report/page.h"

#include "tools/messages.h"

namespace throng::bench {

Page::Span Page::find(const std::string& name) const {
  const auto only = [&](const std::string& marker) {
    const std::size_t at = text_.find(marker);
    if (at == std::string::npos) throw tools::BadInput(origin_, "lacks the marker " + marker);
    if (at != text_.rfind(marker)) throw tools::BadInput(origin_, "repeats the marker " + marker);
    return at;
  };
  const std::string opening = "<!-- begin " + name + " -->";
  const std::string closing = "<!-- end " + name + " -->";
  const std::size_t start = only(opening) + opening.size();
  const std::size_t end = only(closing);
  // Rewriting a region would wipe out another's marker that had strayed into it.
  if (end < start || text_.find("<!--", start) != end)
    throw tools::BadInput(origin_, "the next comment after " + opening + " must be " + closing);
  return {start, end - start};
}

std::string Page::region(const std::string& name) const {
  const Span span = find(name);
  return text_.substr(span.start, span.size);
}

// The blank lines keep a table apart from the comments.
void Page::rewrite(const std::string& name, std::string_view content) {
  const Span span = find(name);
  text_.replace(span.start, span.size, "\n\n" + std::string(content) + '\n');
}

}  // namespace throng::bench
