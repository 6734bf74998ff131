#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include "simd/backend.h"
#include "tools/simulation/backends.h"

namespace throng::bench {

// For Benchmark::Apply: one run for each backend that this CPU has.
inline void on_each_backend(benchmark::internal::Benchmark* benchmark) {
  for (int number = THRONG_BACKEND_SCALAR; number <= THRONG_BACKEND_NEON; ++number) {
    if (simd::is_available(static_cast<simd::Backend>(number))) benchmark->Arg(number);
  }
}

inline simd::Backend backend_of(benchmark::State& state) {
  state.SetLabel(std::string(tools::backend_name(static_cast<throng_backend>(state.range()))));
  return static_cast<simd::Backend>(state.range());
}

inline void report_time_per(const char* item, std::size_t count, benchmark::State& state) {
  state.counters[item] = {static_cast<double>(count),
                          benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

}  // namespace throng::bench
