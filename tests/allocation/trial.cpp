#include "tests/allocation/trial.h"

#include "engine/state/hash.h"

namespace throng::test {
namespace {

// A snapshot covers the level, the poses of bodies, emitters and the free handles.
std::uint64_t state_of(Subject& yard) {
  std::span<const throng_event> events;
  must(yard.get_events(events));
  engine::Hash hash;
  hash.add_each(yard.hash(), engine::Hash::of(std::as_bytes(events)));
  // A large crowd's order in it depends on whether there was memory to sort it.
  if (yard.crowd.size() < 4096) hash.add(engine::Hash::of(yard.saved()));
  return hash.bits();
}

// With the handles that are given out next.
std::uint64_t future_of(Subject& yard) {
  engine::Hash hash;
  hash.add(state_of(yard));
  for (int tick = 0; tick < 3; ++tick) {
    must(yard.step(0.1));
    hash.add(state_of(yard));
  }
  throng_body_def def = throng_default_body_def();
  throng_body body{};
  throng_volume volume{};
  must(yard.add_box({0, 0, 0}, {1, 1, 1}, def.shape));
  must(yard.add_body(def, &body));
  must(yard.add_volume(throng_default_volume_def(), &volume));
  throng_link link{};
  throng_area area{};
  throng_link_def hop = throng_default_link_def();
  hop.to[0] = 100;
  must(yard.add_link(hop, &link));
  must(yard.add_area(throng_default_area_def(), &area));
  hash.add_each(def.shape, body, volume, link, area, yard.output);
  return hash.bits();
}

}  // namespace

Trial::Trial(Call call) : call_(std::move(call)) {
  Subject without(call_.world);
  call_.prepare(without);
  before_ = state_of(without);
  future_without_ = future_of(without);
  Subject with(call_.world);
  call_.prepare(with);
  must(call_.make(with));
  future_with_ = future_of(with);
}

const char* Trial::fault_under(const Shortage::Plan& plan, bool retries) {
  Subject yard(call_.world);
  call_.prepare(yard);
  std::optional<Shortage> shortage(plan);
  const Status status = call_.make(yard);
  shortage.reset();
  if (status) return future_of(yard) == future_with_ ? nullptr : "it succeeded with other bits";
  if (status.code() != THRONG_OUT_OF_MEMORY) {
    ADD_FAILURE() << status.reason();
    return "it gave the wrong status";
  }
  ++failures_;
  yard.output = {};
  if (state_of(yard) != before_) return "it changed the world";
  if (!retries) return future_of(yard) == future_without_ ? nullptr : "it changed what came after";
  if (!call_.make(yard)) return "it failed again";
  return future_of(yard) == future_with_ ? nullptr : "it gave other bits the second time";
}

testing::AssertionResult Trial::survives(const Shortage::Plan& plan, bool retries) {
  const std::int64_t held_before = allocations_held();
  const char* fault = fault_under(plan, retries);
  if (fault == nullptr && allocations_held() > held_before) fault = "it leaked";
  if (fault == nullptr) return testing::AssertionSuccess();
  return testing::AssertionFailure() << call_.name << ": " << fault << ", with allocations " << plan.first
                                     << " to " << plan.last << " failing and " << plan.spare_bytes
                                     << " bytes to spare";
}

}  // namespace throng::test
