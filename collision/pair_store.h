// The memory behind Pairs.
#pragma once

#include "collision/kernels.h"
#include "jobs/list.h"

namespace throng::collision {

class PairStore : public Pairs {
 public:
  PairStore() : Pairs{} {}

  void make_room(std::size_t more) {
    if (count + more > capacity || capacity == 0) grow(2 * (count + more) + kLeastCapacity);
  }

  void add(const Triangle* near, std::uint32_t to) {
    triangle[count] = near;
    query[count++] = to;
  }

 private:
  static constexpr std::size_t kLeastCapacity = 4096;

  // If it throws, the store is empty and whole.
  void grow(std::size_t size) {
    const std::size_t kept = count;
    const std::size_t length = size + kSpill;
    static_cast<Pairs&>(*this) = {};
    triangles_.resize(length);
    queries_.resize(length);
    learnt_.resize(length);
    lists_.resize(3 * length);
    static_cast<Pairs&>(*this) = {
        triangles_.data(), queries_.data(),    kept, size, learnt_.data(), lists_.data(),
        &lists_[length],   &lists_[2 * length]};
  }

  jobs::List<const Triangle*> triangles_;
  jobs::List<std::uint32_t> queries_, lists_;
  jobs::List<float> learnt_;
};

}  // namespace throng::collision
