// Helpers for calling the public API.
#pragma once

#include <new>
#include <throng/throng.hpp>

#include "simd/vector.h"
#include "tools/messages.h"

namespace throng::tools {

// For a call whose arguments we have checked.
inline void must(const Status& status) {
  if (status.code() == THRONG_OUT_OF_MEMORY || status.code() == THRONG_INCOMPLETE) throw std::bad_alloc();
  if (!status) throw std::runtime_error(status.reason());
}

// For a call whose arguments the user wrote at `origin`.
inline void must(const Status& status, const std::string& origin) {
  if (status.code() == THRONG_INVALID_ARGUMENT || status.code() == THRONG_UNSUPPORTED)
    throw BadInput(origin, status.reason());
  must(status);
}

// So that what a call needs for a moment does not grow with the crowd.
template <class Visit>
void in_batches(std::size_t count, Visit visit) {
  constexpr std::size_t kBatch = 32768;
  for (std::size_t first = 0; first < count; first += kBatch) visit(first, std::min(kBatch, count - first));
}

inline World make_world(const throng_world_def& def) {
  World world;
  must(world.create(def));
  return world;
}

template <class T>
throng_source each_of(std::span<const Vec3<T>> vectors) {
  return source(reinterpret_cast<const T*>(vectors.data()), sizeof(Vec3<T>));
}

template <class T>
throng_target into(std::span<Vec3<T>> vectors) {
  return target(reinterpret_cast<T*>(vectors.data()), sizeof(Vec3<T>));
}

inline throng_source for_all(const Vec3d& vector) { return source(&vector.x, 0); }
inline throng_source for_all(const double& number) { return source(&number, 0); }

inline throng_query query_between(const Vec3d& start, const Vec3d& end, float radius = 0,
                                  float half_height = 0, std::uint32_t ignored_layers = 0) {
  return {{start.x, start.y, start.z}, {end.x, end.y, end.z}, radius, half_height, ignored_layers, 0};
}

}  // namespace throng::tools
