// The velocity update of docs/movement.md, over lanes.
#pragma once

#include "engine/movement/kernels.h"
#include "engine/state/block_lanes.h"

namespace throng::THRONG_ISA {

struct Drive {
  Vec3s acceleration;
  Floats analog;
  Vec3s request;
  Mask has_request, request_is_full_speed, request_uses_accel;
  Floats max_accel, min_analog_speed;
  Mask slips;  // so it cannot slow to a request at once
};

struct Resistance {
  Floats speed_limit, friction;
  Floats braking, braking_friction, brake_substep;
  Floats drag;  // 1/s; only a fluid has any
};

THRONG_INLINE Mask is_over(const Vec3s& velocity, Floats limit) {
  constexpr float kOverSpeed = 1.01F;
  return length_squared(velocity) > Floats(kOverSpeed) * square(limit);
}

// Friction swings the velocity toward a direction.
THRONG_INLINE Vec3s steered(const Vec3s& velocity, const Vec3s& direction, Floats grip) {
  return velocity + (direction * length(velocity) - velocity) * grip;
}

THRONG_INLINE Vec3s driven(const Vec3s& velocity, const Vec3s& acceleration, Floats limit, Floats seconds) {
  return cap(velocity + acceleration * seconds, select(is_over(velocity, limit), length(velocity), limit));
}

// Explicit Euler on ds/dt = -friction * s - braking, in sub-steps. Lanes with no `seconds` are left alone.
THRONG_INLINE Vec3s braked(const Vec3s& velocity, const Resistance& by, Floats seconds) {
  constexpr float kStopped = 0.01F;
  constexpr float kStoppedByBrakes = 10;
  const Mask has_friction = by.braking_friction > Floats(0);
  const Mask has_brakes = by.braking > Floats(0);
  const Mask slows = seconds > Floats(0) && (has_friction || has_brakes);
  const Floats before = length(velocity);
  Floats speed = before;
  for (Floats left = select(slows, seconds, Floats(0));;) {
    const Mask running = left >= Floats(engine::kLeastTime) && speed > Floats(0);
    if (!any(running)) break;
    const Floats step =
        select(has_friction && left > by.brake_substep, min(by.brake_substep, left * Floats(0.5F)), left);
    speed = select(running, max(speed - (by.braking_friction * speed + by.braking) * step, Floats(0)), speed);
    left = left - step;
  }
  const Mask stops = speed <= select(has_brakes, Floats(kStoppedByBrakes), Floats(kStopped));
  return select(slows,
                select(stops, Vec3s{0.0F, 0.0F, 0.0F}, velocity * (speed / max(before, Floats(kTiny)))),
                velocity);
}

THRONG_INLINE Vec3s updated_velocity(Vec3s velocity, const Drive& drive, const Resistance& resistance,
                                     Floats seconds) {
  const Floats grip = min(resistance.friction * seconds, Floats(1));

  Floats request_speed(0);
  Vec3s request_acceleration{0.0F, 0.0F, 0.0F};
  Mask request_accelerates = drive.has_request;
  if (any(drive.has_request)) {
    const Floats asked = select(drive.request_is_full_speed && is_nonzero(drive.request),
                                resistance.speed_limit, min(length(drive.request), resistance.speed_limit));
    const Vec3s direction = unit(drive.request);
    request_speed = select(drive.has_request, asked, Floats(0));
    const Mask gradual = drive.request_uses_accel && (drive.slips || !is_over(velocity, request_speed));
    velocity = select(drive.has_request,
                      select(gradual, steered(velocity, direction, grip), direction * asked), velocity);
    request_acceleration =
        cap((direction * asked - velocity) * (Floats(1) / max(seconds, Floats(engine::kLeastTime))),
            drive.max_accel);
    request_accelerates = drive.has_request && gradual && is_nonzero(request_acceleration);
  }

  const Floats input_limit = max(drive.analog * resistance.speed_limit, drive.min_analog_speed);
  const Floats limit = max(input_limit, request_speed);
  const Mask accelerates = is_nonzero(drive.acceleration);
  const Mask too_fast = is_over(velocity, limit);
  const Mask brakes = too_fast || !(accelerates || drive.has_request);
  if (any(brakes)) {
    const Vec3s slowed = braked(velocity, resistance, select(brakes, seconds, Floats(0)));
    const Mask overshot =
        too_fast && length_squared(slowed) < square(limit) && dot(drive.acceleration, velocity) > Floats(0);
    velocity = select(overshot, unit(velocity) * limit, slowed);
  }
  if (any(accelerates))
    velocity = select(accelerates && !brakes, steered(velocity, unit(drive.acceleration), grip), velocity);
  velocity = velocity * (Floats(1) - min(resistance.drag * seconds, Floats(1)));
  if (any(accelerates))
    velocity = select(accelerates, driven(velocity, drive.acceleration, input_limit, seconds), velocity);
  if (any(request_accelerates)) {
    velocity =
        select(request_accelerates, driven(velocity, request_acceleration, request_speed, seconds), velocity);
  }
  return velocity;
}

}  // namespace throng::THRONG_ISA
