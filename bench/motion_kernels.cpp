// The kernels that need no collision, on one full block.
#include <algorithm>
#include <memory>

#include "bench/backends.h"
#include "engine/movement/kernels.h"
#include "engine/state/characters.h"
#include "simd/angles.h"

namespace throng::bench {
namespace {

using engine::kBlockRows;
using engine::Mode;

constexpr float kTick = 1.0F / 60;

throng_profile_def turning_profile() {
  throng_profile_def def = throng_default_profile_def();
  def.face_movement = true;
  return def;
}

// Everyone runs one way, and gives `input` of the other.
struct Runners {
  Runners(benchmark::State& state, Mode mode, float input) : kernels(motion_kernels(backend_of(state))) {
    characters.reserve(kBlockRows);
    for (std::size_t lane = 0; lane < kBlockRows; ++lane) {
      characters.add(profile, {});
      block().mode[lane] = mode;
      velocities.set(lane, direction_of(static_cast<float>(lane)) * 500);
      block().input.set(lane, direction_of(3 * static_cast<float>(lane)) * input);
    }
    kernels.begin_tick(block(), *tick, kTick);
  }
  [[nodiscard]] engine::Block& block() const { return characters.block(0); }

  const engine::MotionKernels& kernels;
  engine::Profile profile{turning_profile(), 1};
  engine::Characters characters;
  engine::Column3<float> velocities{};
  std::unique_ptr<engine::TickState> tick = std::make_unique<engine::TickState>();
};

void input_and_jump(benchmark::State& state) {
  const Runners runners(state, Mode::kWalking, 1);
  std::fill_n(runners.block().jump_down, kBlockRows, 1);
  while (state.KeepRunning()) {
    runners.block().input = runners.velocities;
    runners.kernels.begin_tick(runners.block(), *runners.tick, kTick);
  }
  report_time_per("character", kBlockRows, state);
}

void velocity(benchmark::State& state, Mode mode, float input, engine::Request request) {
  const Runners runners(state, mode, input);
  std::fill_n(runners.block().request_kind, kBlockRows, request);
  std::fill_n(runners.block().request.x, kBlockRows, 550);
  while (state.KeepRunning()) {
    runners.block().velocity = runners.velocities;
    std::fill_n(runners.tick->time_left, kBlockRows, kTick);
    runners.kernels.begin_slice(runners.block(), *runners.tick, 0);
  }
  report_time_per("character", kBlockRows, state);
}

void yaw(benchmark::State& state) {
  const Runners runners(state, Mode::kWalking, 1);
  while (state.KeepRunning()) runners.kernels.turn(runners.block(), kTick);
  report_time_per("character", kBlockRows, state);
}

BENCHMARK(input_and_jump)->Apply(on_each_backend);
BENCHMARK_CAPTURE(velocity, driving, Mode::kWalking, 1, engine::Request::kNone)->Apply(on_each_backend);
BENCHMARK_CAPTURE(velocity, braking, Mode::kWalking, 0, engine::Request::kNone)->Apply(on_each_backend);
BENCHMARK_CAPTURE(velocity, requested, Mode::kWalking, 0, engine::Request::kVelocity)->Apply(on_each_backend);
BENCHMARK_CAPTURE(velocity, falling, Mode::kFalling, 1, engine::Request::kNone)->Apply(on_each_backend);
BENCHMARK(yaw)->Apply(on_each_backend);

}  // namespace
}  // namespace throng::bench
