#include "tools/ladder/rungs.h"

#include "tools/simulation/backends.h"

namespace throng::bench {
namespace {

class ThrongCrowd : public Crowd {
 public:
  ThrongCrowd(const tools::Scenario& scenario, const throng_world_def& def, TimedTick tick)
      : simulation_(scenario, def), tick_(std::move(tick)) {}

  double tick() override { return tick_(simulation_); }
  const tools::Poses& poses() override { return simulation_.poses(); }
  std::size_t id_of(std::size_t row) override { return simulation_.ids()[row]; }
  std::optional<std::uint64_t> state_hash() override { return simulation_.state_hash(); }

 private:
  tools::Simulation simulation_;
  TimedTick tick_;
};

Rung rung(const char* name, const throng_world_def& def, const TimedTick& tick = &tools::Simulation::tick) {
  return {name,
          [def, tick](const tools::Scenario& scenario) {
            return std::make_unique<ThrongCrowd>(scenario, def, tick);
          },
          def};
}

}  // namespace

Rung tuned_rung() { return tuned_rung(&tools::Simulation::tick); }

Rung tuned_rung(const TimedTick& tick) {
  return rung("simd", tools::world_def_for(THRONG_BACKEND_AUTO, 1), tick);
}

Rung threaded_rung(std::uint32_t threads) {
  return rung("threads", tools::world_def_for(THRONG_BACKEND_AUTO, threads));
}

std::vector<Rung> throng_rungs(std::uint32_t threads) {
  throng_world_def with_cells = tools::world_def_for(THRONG_BACKEND_SCALAR, 1);
  with_cells.cache_bytes = throng_default_world_def().cache_bytes;
  return {rung("reference", tools::world_def_for(THRONG_BACKEND_SCALAR, 1)), rung("cells", with_cells),
          tuned_rung(), threaded_rung(threads)};
}

}  // namespace throng::bench
