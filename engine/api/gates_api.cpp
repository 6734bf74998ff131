// Gates.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_gate_def kDefaultGate{sizeof(throng_gate_def), 200, {}, {}, 1, 1};

Gates& gates_holding(throng_world* world, throng_gate gate) {
  Gates& gates = required(world, "world").gates();
  if (!gates.contains(gate.number)) refuse_stale("gate");
  return gates;
}

}  // namespace

void throng_init_gate_def(throng_gate_def* def, size_t size) { throng_init_gate_def_for(nullptr, def, size); }

void throng_init_gate_def_for(const throng_world* world, throng_gate_def* def, size_t size) {
  give_defaults(world, def, size, kDefaultGate, [](throng_gate_def& each) { return std::tie(each.height); });
}

throng_status throng_add_gate(throng_world* world, const throng_gate_def* def, throng_gate* gate,
                              throng_error* error) {
  return guarded(error, [&] {
    const throng_gate_def chosen = take_struct(def, kDefaultGate, "def");
    const HostSpace& space = required(world, "world").space;
    space.require_unit(chosen.unit, "gate");
    const Vec3d from = space.vector("from", chosen.from, THRONG_MAX_COORDINATE);
    const Vec3d to = space.vector("to", chosen.to, THRONG_MAX_COORDINATE);
    require_within("the level distance between from and to", length(flat(to - from)) / space.unit(),
                   1 / space.unit(), THRONG_MAX_SWEEP / space.unit());
    const float height = space.length("height", chosen.height, 1, THRONG_MAX_SWEEP);
    require_within("rate", chosen.rate, 0, THRONG_MAX_RATE);
    const throng_gate added{world->gates().add({from, to, height}, chosen.rate)};
    if (gate != nullptr) *gate = added;
  });
}

throng_status throng_set_gate_rate(throng_world* world, throng_gate gate, double rate, throng_error* error) {
  return guarded(error, [&] {
    Gates& gates = gates_holding(world, gate);
    require_within("rate", rate, 0, THRONG_MAX_RATE);
    gates.set_rate(gate.number, rate);
  });
}

throng_status throng_remove_gate(throng_world* world, throng_gate gate, throng_error* error) {
  return guarded(error, [&] { gates_holding(world, gate).remove(gate.number); });
}
