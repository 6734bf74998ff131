#include "engine/kernels.h"

namespace throng {

THRONG_DEFINE_DISPATCH(engine::MotionKernels, motion_kernels, kMotionKernels)

}  // namespace throng
