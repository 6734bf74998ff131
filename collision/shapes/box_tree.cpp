#include "collision/shapes/box_tree.h"

#if THRONG_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>

#include "jobs/headroom.h"
#include "jobs/scheduler.h"

namespace throng::collision {
namespace {

void check(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  // It gives no code to some allocations that fail, and valid calls have no other way to.
  if (error == RTC_ERROR_OUT_OF_MEMORY || error == RTC_ERROR_UNKNOWN) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw std::runtime_error("Embree failed with error " + std::to_string(error));
}

void report_bounds(const RTCBoundsFunctionArguments* arguments) {
  const Box& box = static_cast<const Box*>(arguments->geometryUserPtr)[arguments->primID];
  *arguments->bounds_o = {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
}

// Embree has no box query, so this visits the leaves in the sphere around the box. `visit` returns false to
// stop.
template <class Visit>
void visit_near(RTCScene scene, const Box& box, Visit visit) {
  constexpr float kRoundingAllowance = 1.0001F;
  const Vec3f centre = (box.low + box.high) * 0.5F;
  RTCPointQuery query{};
  query.x = centre.x;
  query.y = centre.y;
  query.z = centre.z;
  query.radius = length(max(box.high - centre, centre - box.low)) * kRoundingAllowance;
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  const auto callback = [](RTCPointQueryFunctionArguments* arguments) {
    if ((*static_cast<Visit*>(arguments->userPtr))(arguments->primID)) return false;
    arguments->query->radius = 0;
    return true;
  };
  rtcPointQuery(scene, &query, &context, callback, &visit);
}

}  // namespace

std::shared_ptr<RTCSceneTy> TreeBuilder::build(const std::vector<Box>& boxes) {
  constexpr std::size_t kBytesPerBox = 160;
  jobs::require_headroom(kBytesPerBox * boxes.size());
  if (!device_) {
    // No thread count is given: on the only device, it would throttle the whole process's TBB.
    RTCDevice device = rtcNewDevice(nullptr);
    check(device);
    device_.reset(device, rtcReleaseDevice);
  }
  const auto checked = [&](auto* made, auto release) {
    check(device_.get());
    return std::shared_ptr<std::remove_pointer_t<decltype(made)>>(made, release);
  };
  auto scene = checked(rtcNewScene(device_.get()), rtcReleaseScene);
  // User geometry: Embree then holds no copy of the vertices, and its boxes are exactly ours.
  const auto geometry = checked(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_USER), rtcReleaseGeometry);
  rtcSetGeometryUserPrimitiveCount(geometry.get(), static_cast<unsigned>(boxes.size()));
  rtcSetGeometryUserData(geometry.get(), const_cast<Box*>(boxes.data()));
  rtcSetGeometryBoundsFunction(geometry.get(), report_bounds, nullptr);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene.get(), geometry.get());
  check(device_.get());
  scheduler_.confine([&] {
    rtcCommitScene(scene.get());
    check(device_.get());
  });
  return scene;
}

BoxTree::BoxTree(std::vector<Box> boxes, TreeBuilder& builder) : boxes_(std::move(boxes)) {
  constexpr std::size_t kMostWithoutTree = 24;
  if (boxes_.size() > kMostWithoutTree) scene_ = builder.build(boxes_);
}

void BoxTree::find(const Box& box, jobs::List<std::uint32_t>& found) const {
  if (!scene_) {
    for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
      if (boxes_[index].overlaps(box)) found.push_back(index);
    }
    return;
  }
  bool out_of_memory = false;  // an exception must not cross Embree's frames
  visit_near(scene_.get(), box, [&](std::uint32_t index) {
    try {
      if (boxes_[index].overlaps(box)) found.push_back(index);
    } catch (const std::bad_alloc&) {
      out_of_memory = true;
    }
    return !out_of_memory;
  });
  if (out_of_memory) throw std::bad_alloc();
}

bool BoxTree::is_surely_empty(const Box& box) const {
  if (!scene_) return std::ranges::none_of(boxes_, [&](const Box& other) { return other.overlaps(box); });
  bool empty = true;
  visit_near(scene_.get(), box, [&](std::uint32_t /*index*/) { return empty = false; });
  return empty;
}

}  // namespace throng::collision
