// A Markdown page with generated regions, each between lines `<!-- begin NAME -->` and `<!-- end NAME -->`.
#pragma once

#include <string>
#include <string_view>

namespace throng::bench {

class Page {
 public:
  // `origin` names it in messages.
  Page(std::string text, std::string origin) : text_(std::move(text)), origin_(std::move(origin)) {}

  // Both refuse a page that does not have the region exactly once.
  [[nodiscard]] std::string region(const std::string& name) const;
  // `content` ends with a line feed.
  void rewrite(const std::string& name, std::string_view content);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Span {
    std::size_t start, size;
  };
  [[nodiscard]] Span find(const std::string& name) const;

  std::string text_, origin_;
};

}  // namespace throng::bench
