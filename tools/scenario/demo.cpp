#include "tools/scenario/demo.h"

#include "tools/scenario/town.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// The town has two blocks each way: houses in the west, a terrace in the south-east, and the park, where the
// festival is, in the north-east. Lengths are in centimetres.
constexpr double kTownEdge = 5200;
constexpr double kFenceLine = 500;  // the X of the park's west fence, and the Y of its south one
constexpr double kFenceHeight = 110;
constexpr double kGateOpens = 10, kCrewIsLetOut = 25;  // s
constexpr const char* kDemoOrigin = "the demo";

enum DemoExit : std::uint8_t { kStation, kWestGate, kNorthGate, kEastGate };

struct NamedExit {
  const char* name;
  throng_goal goal;
};
constexpr std::array<NamedExit, 4> kDemoExits{{{"station", {{2000, -5200, -10}, {3200, -4900, 100}, 0}},
                                               {"west road", {{-5200, -600, -10}, {-4900, 600, 100}, 0}},
                                               {"north road", {{-600, 4900, -10}, {400, 5200, 100}, 0}},
                                               {"east road", {{4900, -600, -10}, {5200, 400, 100}, 0}}}};

void add_fence(Scenario& demo, double west, double south, double east, double north,
               double until = HUGE_VAL) {
  constexpr double kHalfThickness = 8;
  Mesh fence;
  fence.add_box({{west - kHalfThickness, south - kHalfThickness, 0},
                 {east + kHalfThickness, north + kHalfThickness, kFenceHeight}});
  demo.level.emplace_back(Shape{std::move(fence), std::nullopt, true}, kDemoOrigin).until = until;
}

// In the south fence, between two values of X.
void add_turnstiles(Scenario& demo, double west, double east) {
  constexpr int kLanes = 12;
  constexpr double kHalfDepth = 50;
  const double pitch = (east - west) / kLanes;
  for (int lane = 0; lane <= kLanes; ++lane) {
    const double x = west + lane * pitch;
    add_fence(demo, x, kFenceLine - kHalfDepth, x, kFenceLine + kHalfDepth);
    if (lane == kLanes) break;
    throng_gate_def gate = throng_default_gate_def();
    assign(gate.from, Vec3d{x, kFenceLine, 0});
    assign(gate.to, Vec3d{x + pitch, kFenceLine, 0});
    demo.gates.push_back({gate, kDemoOrigin});
  }
  demo.measures.push_back({"turnstiles", {{west, kFenceLine, 0}, {east, kFenceLine, 0}}, true});
}

void fence_the_park(Scenario& demo) {
  constexpr double kLanesFrom = 1900, kLanesTo = 3300;  // X
  constexpr double kGateFrom = 1200, kGateTo = 3000;    // Y
  add_fence(demo, kFenceLine, kFenceLine, kLanesFrom, kFenceLine);
  add_turnstiles(demo, kLanesFrom, kLanesTo);
  add_fence(demo, kLanesTo, kFenceLine, kTownEdge, kFenceLine);
  add_fence(demo, kFenceLine, kFenceLine, kFenceLine, kGateFrom);
  add_fence(demo, kFenceLine, kGateFrom, kFenceLine, kGateTo, kGateOpens);
  add_fence(demo, kFenceLine, kGateTo, kFenceLine, kTownEdge);
  demo.measures.push_back({"wide gate", {{kFenceLine, kGateFrom, 0}, {kFenceLine, kGateTo, 0}}, true});
  // The crew's yard is against the south fence, outside it.
  for (const double x : {3700, 4300}) add_fence(demo, x, 100, x, kFenceLine);
  add_fence(demo, 3700, 100, 4300, 100, kCrewIsLetOut);
}

Group& add_crowd(Scenario& demo, const char* name, std::size_t count, const Bounds& start, DemoExit exit) {
  Group& crowd = demo.groups.emplace_back();
  crowd.name = name;
  crowd.origin = kDemoOrigin;
  crowd.count = count;
  crowd.spawn_box = start;
  crowd.speed = throng_distribution{.least = 90, .most = 200, .mean = 140, .deviation = 22};
  crowd.stages = {{kDemoExits[exit].goal}};
  crowd.exits = {{exit}};
  crowd.leaves = true;
  return crowd;
}

}  // namespace

Scenario festival_demo() {
  Scenario demo;
  demo.duration = 200;
  demo.tick_rate = 30;
  must(Status::of(throng_set_preset, demo.profiles.data(), "pedestrian"));
  demo.level.push_back(generate_town(2));
  fence_the_park(demo);
  for (const NamedExit& exit : kDemoExits) demo.exit_names.emplace_back(exit.name);

  const Bounds park{{700, 700, 0}, {4500, 4500, 1000}};
  add_crowd(demo, "for the station", 600, park, kStation);
  add_crowd(demo, "for the west", 700, park, kWestGate);
  add_crowd(demo, "crew", 12, {{3750, 150, -10}, {4250, 450, 10}}, kStation);
  add_crowd(demo, "eastbound", 268, {{-4800, -600, -10}, {-600, 600, 10}}, kEastGate);
  add_crowd(demo, "northbound", 200, {{-600, -4800, -10}, {600, -600, 10}}, kNorthGate);
  Group& sightseers = add_crowd(demo, "sightseers", 220, {{600, -4800, -10}, {5100, 0, 20}}, kWestGate);
  const throng_goal terrace{{1900, -3300, 100}, {3300, -1900, 400}, 0};
  sightseers.stages.insert(sightseers.stages.begin(), {terrace});
  return demo;
}

}  // namespace throng::tools
