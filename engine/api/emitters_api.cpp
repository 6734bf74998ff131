// Distributions and emitters.
#include "engine/api/distributions.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/state/distribution.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_emitter_def kDefaultEmitter{sizeof(throng_emitter_def),
                                             {},
                                             {},
                                             0,
                                             {nullptr, 3 * sizeof(float), THRONG_FLOAT, THRONG_SPACE_NATIVE},
                                             0,
                                             1,
                                             0,
                                             UINT64_MAX,
                                             0,
                                             {},
                                             {},
                                             THRONG_DISTRIBUTION_NORMAL,
                                             THRONG_DISTRIBUTION_NORMAL};

}  // namespace

throng_status throng_sample(const throng_distribution* distribution, uint64_t seed, size_t count,
                            double* values, throng_error* error) {
  return throng_sample_as(THRONG_DISTRIBUTION_NORMAL, distribution, seed, count, values, error);
}

throng_status throng_sample_as(throng_distribution_kind kind, const throng_distribution* distribution,
                               uint64_t seed, size_t count, double* values, throng_error* error) {
  return guarded(error, [&] {
    constexpr double kLargest = 1e100;
    check_distribution(kind, required(distribution, "distribution"), "distribution", -kLargest, kLargest);
    require_array(values, count, "values");
    for (std::size_t i = 0; i < count; ++i) values[i] = draw(kind, *distribution, seed, i);
  });
}

void throng_init_emitter_def(throng_emitter_def* def, size_t size) {
  give_struct(def, size, kDefaultEmitter);
}

throng_status throng_add_emitter(throng_world* world, const throng_emitter_def* def, throng_emitter* emitter,
                                 throng_error* error) {
  return guarded(error, [&] {
    throng_emitter_def chosen = take_struct(def, kDefaultEmitter, "def");
    const Profile& profile = profile_named(required(world, "world"), chosen.profile);
    if (chosen.route.number != 0) require_route(*world, chosen.route, "route");
    chosen.yaw = world->space.yaw("yaw", chosen.yaw);
    require_within("rate", chosen.rate, 0, THRONG_MAX_CHARACTERS);
    require_within("start", chosen.start, 0, THRONG_MAX_DELAY);
    require_within("place_count", static_cast<double>(chosen.place_count), 1, THRONG_MAX_CHARACTERS);
    check_distribution(chosen.walk_speed_kind, chosen.walk_speed, "walk_speed", 0,
                       THRONG_MAX_SPEED / world->space.unit());
    auto& [least, most, mean, deviation] = chosen.walk_speed;
    for (double* speed : {&least, &most, &mean, &deviation}) *speed *= world->space.unit();
    check_distribution(chosen.start_delay_kind, chosen.start_delay, "start_delay", 0, THRONG_MAX_DELAY);
    std::vector<Vec3d> places =
        checked_vectors(world->space, chosen.places, chosen.place_count, "places", THRONG_MAX_COORDINATE);
    required(emitter, "emitter");

    if (chosen.route.number != 0) world->provide_navigation();
    world->emitters().emplace_back(chosen, profile, std::move(places));

    *emitter = {static_cast<std::uint32_t>(world->emitters().size())};
  });
}

throng_status throng_set_emitter_rate(throng_world* world, throng_emitter emitter, double rate,
                                      throng_error* error) {
  return guarded(error, [&] {
    if (emitter.number > required(world, "world").emitters().size() || emitter.number == 0)
      refuse_stale("emitter");
    require_within("rate", rate, 0, THRONG_MAX_CHARACTERS);
    Emitter::State& state = world->emitters()[emitter.number - 1].state;
    state.rate = rate;
    if (rate == 0) state.due = 0;
  });
}
