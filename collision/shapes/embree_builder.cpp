// All the use that is made of Embree.
#if THRONG_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <atomic>
#include <bit>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include "collision/shapes/box_tree.h"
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

// Embree sets the whole process's TBB limit to the highest that any living device asks for. So ours asks for
// the limit that is in force, and lives no longer than one build.
auto make_device() {
  const std::string settings = "threads=" + std::to_string(jobs::OwnThreads::process_limit());
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(settings.c_str()), rtcReleaseDevice);
  check(device.get());
  return device;
}

// What the builder's callbacks share. It knows a node by its address, and a box by an odd number.
struct Growth {
  std::unique_ptr<BoxNode[]> nodes;  // left untouched, the system gives it no pages
  std::atomic<std::size_t> used = 0;
};

void set_callbacks(RTCBuildArguments& arguments) {
  arguments.createNode = [](RTCThreadLocalAllocator /*allocator*/, unsigned /*count*/, void* user) -> void* {
    auto& growth = *static_cast<Growth*>(user);
    return &(growth.nodes[growth.used++] = {BoxColumns<BoxNode::kWidth>::empty(), {}});
  };
  arguments.createLeaf = [](RTCThreadLocalAllocator /*allocator*/, const RTCBuildPrimitive* box,
                            std::size_t /*count*/, void* /*user*/) {
    return std::bit_cast<void*>(std::uintptr_t{2} * box->primID + 1);
  };
  arguments.setNodeChildren = [](void* node, void** children, unsigned count, void* user) {
    for (unsigned i = 0; i < count; ++i) {
      const auto number = std::bit_cast<std::uintptr_t>(children[i]);
      static_cast<BoxNode*>(node)->links[i] =
          number % 2 == 1 ? static_cast<std::uint32_t>(number)
                          : 2 * static_cast<std::uint32_t>(static_cast<BoxNode*>(children[i]) -
                                                           static_cast<Growth*>(user)->nodes.get());
    }
  };
  arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, unsigned count, void* /*user*/) {
    for (unsigned i = 0; i < count; ++i) {
      const RTCBounds& box = *bounds[i];
      static_cast<BoxNode*>(node)->boxes.set(
          i, {{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}});
    }
  };
}

}  // namespace

std::vector<BoxNode> TreeBuilder::build(std::span<const Box> boxes) {
  constexpr unsigned kMostLevels = 64;
  constexpr std::size_t kBytesPerBox = 64;
  std::vector<RTCBuildPrimitive> primitives;
  primitives.reserve(boxes.size());
  for (const auto& [low, high] : boxes)
    primitives.push_back(
        {low.x, low.y, low.z, 0, high.x, high.y, high.z, static_cast<unsigned>(primitives.size())});
  Growth growth{std::make_unique_for_overwrite<BoxNode[]>(boxes.size())};

  jobs::require_headroom(kBytesPerBox * boxes.size());
  const auto device = make_device();
  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> tree(rtcNewBVH(device.get()), rtcReleaseBVH);
  check(device.get());
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.maxBranchingFactor = BoxNode::kWidth;
  arguments.maxDepth = kMostLevels;
  arguments.maxLeafSize = 1;
  arguments.bvh = tree.get();
  arguments.primitives = primitives.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = primitives.size();
  arguments.userPtr = &growth;
  set_callbacks(arguments);
  scheduler_.own_threads().confine(jobs::Borrowed<>([&] {
    rtcBuildBVH(&arguments);
    check(device.get());
  }));
  return {growth.nodes.get(), growth.nodes.get() + growth.used};
}

}  // namespace throng::collision
