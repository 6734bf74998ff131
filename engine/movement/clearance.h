// The push that takes a capsule clear of several contacts at once. No world access.
#pragma once

#include <array>
#include <cstddef>

#include "simd/vector.h"

namespace throng::engine {

class Clearance {
 public:
  static constexpr std::size_t kMaxContacts = 16;

  // A push clears this contact if its part along `normal` is at least `depth`.
  void add(const Vec3f& normal, float depth) { contacts_[count_++] = {normal, depth}; }
  [[nodiscard]] std::size_t size() const { return count_; }

  struct Push {
    Vec3f by;
    bool clears;
  };

  // Projects onto each contact's half-space in turn, which converges on a push that clears them all by about
  // `margin` if there is one.
  [[nodiscard]] Push solve(float margin) const {
    constexpr int kRounds = 200;
    Vec3f push{};
    for (int round = 0; round < kRounds; ++round) {
      float worst = 0;
      for (std::size_t i = 0; i < count_; ++i) {
        const float short_by = contacts_[i].depth + margin - dot(push, contacts_[i].normal);
        if (short_by > 0) push += contacts_[i].normal * short_by;
        worst = max(worst, short_by);
      }
      if (worst < margin / 2) return {push, true};
    }
    return {push, false};
  }

 private:
  struct Contact {
    Vec3f normal;
    float depth;
  };
  std::array<Contact, kMaxContacts> contacts_{};
  std::size_t count_ = 0;
};

}  // namespace throng::engine
