#include "engine/kernels.h"

#include "engine/animation/kernels.h"

namespace throng {

THRONG_DEFINE_DISPATCH(engine::MotionKernels, motion_kernels, kMotionKernels)
THRONG_DEFINE_DISPATCH(engine::AnimationKernels, animation_kernels, kAnimationKernels)

}  // namespace throng
