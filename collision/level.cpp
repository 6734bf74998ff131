#include "collision/level.h"

#if THRONG_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>

#include "jobs/scheduler.h"

namespace throng::collision {
namespace {

void check(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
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
    if ((*static_cast<Visit*>(arguments->userPtr))(arguments->geomID, arguments->primID)) return false;
    arguments->query->radius = 0;
    return true;
  };
  rtcPointQuery(scene, &query, &context, callback, &visit);
}

}  // namespace

struct Level::Embree {
  // No thread count is given: on the only device, it would throttle the whole process's TBB.
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{nullptr, rtcReleaseScene};
};

Level::Level() : embree_(std::make_unique<Embree>()) {
  check(embree_->device.get());
  embree_->scene.reset(rtcNewScene(embree_->device.get()));
  check(embree_->device.get());
}

Level::~Level() = default;

std::uint32_t Level::add(Mesh mesh) {
  const auto body = static_cast<std::uint32_t>(bodies_.size());
  for (Triangle& triangle : mesh.triangles) triangle.body = body;
  Mesh& added = bodies_.emplace_back(std::move(mesh));

  // User geometry: Embree then holds no copy of the vertices, and its boxes are exactly ours.
  const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry{
      rtcNewGeometry(embree_->device.get(), RTC_GEOMETRY_TYPE_USER), rtcReleaseGeometry};
  check(embree_->device.get());
  rtcSetGeometryUserPrimitiveCount(geometry.get(), static_cast<unsigned>(added.boxes.size()));
  rtcSetGeometryUserData(geometry.get(), added.boxes.data());
  rtcSetGeometryBoundsFunction(geometry.get(), report_bounds, nullptr);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometryByID(embree_->scene.get(), geometry.get(), body);
  check(embree_->device.get());
  return body;
}

void Level::commit(jobs::Scheduler& scheduler) {
  scheduler.confine([this] {
    rtcCommitScene(embree_->scene.get());
    check(embree_->device.get());
  });
}

void Level::nominate(const Box& box, std::vector<Candidate>& found) const {
  bool out_of_memory = false;  // an exception must not cross Embree's frames
  visit_near(embree_->scene.get(), box, [&](std::uint32_t body, std::uint32_t index) {
    const Mesh& mesh = bodies_[body];
    if (!mesh.boxes[index].overlaps(box)) return true;
    try {
      found.push_back({std::uint64_t{body} << 32 | index, &mesh.triangles[index], &mesh.boxes[index]});
    } catch (const std::bad_alloc&) {
      out_of_memory = true;
    }
    return !out_of_memory;
  });
  if (out_of_memory) throw std::bad_alloc();
}

bool Level::is_surely_empty(const Box& box) const {
  bool empty = true;
  visit_near(embree_->scene.get(), box,
             [&](std::uint32_t /*body*/, std::uint32_t /*index*/) { return empty = false; });
  return empty;
}

std::uint32_t Level::source_of(const Triangle& triangle) const {
  const Mesh& mesh = bodies_[triangle.body];
  return mesh.sources[static_cast<std::size_t>(&triangle - mesh.triangles.data())];
}

void put_in_order(std::vector<Candidate>& candidates) {
  std::sort(candidates.begin(), candidates.end(),
            [](const Candidate& a, const Candidate& b) { return a.order < b.order; });
  const auto same = [](const Candidate& a, const Candidate& b) { return a.order == b.order; };
  candidates.erase(std::unique(candidates.begin(), candidates.end(), same), candidates.end());
}

}  // namespace throng::collision
