#include "collision/kernels.h"

namespace throng {

THRONG_DEFINE_DISPATCH(collision::Kernels, collision_kernels, kCollisionKernels)

}  // namespace throng
