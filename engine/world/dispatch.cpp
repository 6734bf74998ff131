#include "engine/movement/kernels.h"

#include "engine/animation/kernels.h"
#include "engine/crowd/kernels.h"
#include "engine/steering/intent.h"

namespace throng {

THRONG_DEFINE_DISPATCH(engine::MotionKernels, motion_kernels, kMotionKernels)
THRONG_DEFINE_DISPATCH(engine::AnimationKernels, animation_kernels, kAnimationKernels)
THRONG_DEFINE_DISPATCH(engine::SteeringKernels, steering_kernels, kSteeringKernels)
THRONG_DEFINE_DISPATCH(engine::CrowdKernels, crowd_kernels, kCrowdKernels)

}  // namespace throng
