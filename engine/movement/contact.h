// What a move has met.
#pragma once

#include "collision/query.h"

namespace throng::engine {

using collision::Query;

// A hit that says what it is with. One with a character is on the plane between them, and has no triangle.
class Contact : private collision::Hit {
 public:
  enum class With : std::uint8_t { kNothing, kLevel, kMovingBody, kCharacter };

  Contact() { miss(); }
  Contact(const collision::Hit& hit) : Hit(hit) {}
  // `other` is a place, or Constraints::kNobody.
  Contact(std::uint32_t other, float fraction, const Vec3f& at, const Vec3f& away)
      : Hit{nullptr, fraction, 0, at, away, away}, other_(other), is_character_(true) {}

  [[nodiscard]] With with() const {
    if (triangle == nullptr) return is_character_ ? With::kCharacter : With::kNothing;
    return collision::is_moving_body(triangle->body) ? With::kMovingBody : With::kLevel;
  }
  [[nodiscard]] bool blocked() const { return triangle != nullptr || is_character_; }
  [[nodiscard]] bool is_with_character() const { return is_character_; }
  [[nodiscard]] std::uint32_t other() const { return other_; }

  using Hit::depth, Hit::normal, Hit::on_face, Hit::overlapping, Hit::point, Hit::surface, Hit::t,
      Hit::triangle;

 private:
  std::uint32_t other_ = 0;
  bool is_character_ = false;
};

}  // namespace throng::engine
