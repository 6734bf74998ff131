#include "engine/animation/kernels/foot_ik.h"
#include "engine/animation/kernels/legs.h"
#include "engine/animation/kernels/locomotion.h"

namespace throng::THRONG_ISA {

extern const engine::AnimationKernels kAnimationKernels{choose_gaits, update_locomotion, note_start,
                                                        plan_traces,  ease_feet,         solve_legs};

}  // namespace throng::THRONG_ISA
