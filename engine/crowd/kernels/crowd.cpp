#include "engine/crowd/kernels/nominees.h"
#include "engine/crowd/kernels/publish.h"
#include "engine/crowd/kernels/search.h"
#include "engine/crowd/kernels/split_gaps.h"

namespace throng::THRONG_ISA {

extern const engine::CrowdKernels kCrowdKernels{publish,       search,        put_in_order,
                                                find_outdated, sift_nominees, split_gaps};

}  // namespace throng::THRONG_ISA
