// What a move has met.
#pragma once

#include "collision/query.h"

namespace throng::engine {

using collision::Query;

// A hit that says what it is with. One with a character is on the plane between them, and has no triangle.
class Contact : private collision::Hit {
 public:
  Contact() { miss(); }
  Contact(const collision::Hit& hit) : Hit(hit) {}
  // `other` is a place, or Constraints::kNobody.
  Contact(std::uint32_t other, float fraction, const Vec3f& at, const Vec3f& away)
      : Hit{nullptr, fraction, 0, at, away, away}, other_(other + kFirstPlace) {}

  [[nodiscard]] bool is_with_moving_body() const {
    return triangle != nullptr && collision::is_moving_body(triangle->body);
  }
  [[nodiscard]] bool blocked() const { return triangle != nullptr || is_with_character(); }
  [[nodiscard]] bool is_with_character() const { return other_ != 0; }
  [[nodiscard]] std::uint32_t other() const { return static_cast<std::uint32_t>(other_ - kFirstPlace); }

  using Hit::depth, Hit::normal, Hit::on_face, Hit::overlapping, Hit::point, Hit::surface, Hit::t,
      Hit::triangle;

 private:
  static constexpr std::uint64_t kFirstPlace = 1;

  // One word that leaves no padding at the end, or copies would overlap and stall.
  std::uint64_t other_ = 0;
};

}  // namespace throng::engine
