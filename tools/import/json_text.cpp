#include "tools/import/json_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "tools/limits.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

// The way out of the slips that people make most. `before` ends with the letter that the parser stopped at.
std::string advice_for(std::string_view cause, std::string_view before) {
  const auto says = [&](const char* words) { return cause.find(words) != std::string_view::npos; };
  if (says("UTF-8")) return "; save the file as UTF-8";
  if (says("backslash") || says("'\\u'")) return "; in a path, write / or \\\\ for each \\";
  if (says("end of input") || before.empty()) return "";
  if (before.back() == '\'' || before.back() == '\xE2') return "; put text in straight double quotes";
  if (before.back() == '#') return "; start a comment with //";
  if (before.back() == '\xC2') return "; type a plain space in place of a no-break space";
  if (says("number literal; expected string literal")) return "; write decimals with a point";
  const std::size_t last = before.find_last_not_of(" \t\n", before.size() - 2);
  const bool closes = before.back() == '}' || before.back() == ']';
  return closes && last != std::string_view::npos && before[last] == ',' ? "; remove the comma before it"
                                                                         : "";
}

// A pass of its own, because nlohmann's parser with a callback takes quadratic time over a list of objects.
class Checker : public Json::json_sax_t {
 public:
  Checker(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(std::int64_t /*value*/) override { return value(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return value(); }
  bool string(std::string& /*value*/) override { return value(); }
  bool binary(Json::binary_t& /*value*/) override { return value(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    const auto [kept, is_new] = open_.back().keys.insert(name);
    open_.back().key = *kept;
    if (is_new) return true;
    open_.pop_back();
    throw BadInput(place(), "the key " + in_quotes(name) + " appears twice in one object");
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& fault) override {
    const std::string_view message = fault.what();
    const std::string_view cause = message.substr(message.find("] ") + 2);
    const bool has_line = cause.starts_with("parse error at line");
    throw BadInput(has_line ? file_ : place(),
                   "is not valid JSON: " + printable(cause) + advice_for(cause, text_.substr(0, position)));
  }

 private:
  struct Container {
    std::set<std::string> keys;
    std::string key;  // the latest
    std::size_t finished = 0;
  };

  [[nodiscard]] std::string place() const {
    std::string route;
    for (const Container& each : open_)
      route = each.keys.empty() ? route.append("[" + std::to_string(each.finished) + "]")
                                : route_to(route, each.key);
    return route.empty() ? file_ : file_ + ": " + route;
  }

  bool value() {
    if (!open_.empty()) ++open_.back().finished;
    return true;
  }

  bool open() {
    if (open_.size() == kJsonNestingLimit.most) {
      open_.resize(1);
      throw BadInput(place(), "is nested " + past(kJsonNestingLimit));
    }
    open_.emplace_back();
    return true;
  }

  bool close() {
    open_.pop_back();
    return value();
  }

  std::string_view text_;
  std::string file_;
  std::vector<Container> open_;
};

}  // namespace

Json parse_json(const std::string& text, const std::string& file) {
  Checker checker(text, file);
  Json::sax_parse(text, &checker, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

std::string route_to(const std::string& route, const std::string& key) {
  constexpr std::size_t kLongestPlain = 60;
  const bool is_plain = key.size() <= kLongestPlain && std::ranges::all_of(key, [](unsigned char c) {
                          return std::isalnum(c) != 0 || c == '_';
                        });
  return route + (route.empty() ? "" : ".") + (is_plain ? key : in_quotes(key));
}

}  // namespace throng::tools
