// The ranks' regions: rectangles that cover the plane, from Zoltan's recursive coordinate bisection (Berger
// and Bokhari, 1987).
#pragma once

#include <zoltan.h>

#include "mpi/communicator.h"
#include "simd/vector2.h"

namespace throng::mpi {

class Partition {
 public:
  using Point = Vec2<double>;

  // Until the first cut, rank 0 has the whole plane.
  explicit Partition(Communicator& communicator);
  ~Partition();
  Partition(const Partition&) = delete;
  Partition& operator=(const Partition&) = delete;

  // Collective. Each rank has `count` points, of which `point_at(i)` gives one. It takes an even sample.
  void cut(std::size_t count, const std::function<Point(std::size_t)>& point_at);

  [[nodiscard]] std::size_t rank_at(const Point& point) const;
  // How far a point is outside this rank's region, along an axis. It is negative inside.
  [[nodiscard]] double overshoot_of(const Point& point) const {
    return max(max(low_.x - point.x, point.x - high_.x), max(low_.y - point.y, point.y - high_.y));
  }

 private:
  void create(MPI_Comm comm);

  Communicator& communicator_;
  Zoltan_Struct* zoltan_ = nullptr;
  std::vector<Point> sample_;
  float weight_ = 1;  // of each of those
  Point low_{-HUGE_VAL, -HUGE_VAL}, high_;
};

}  // namespace throng::mpi
