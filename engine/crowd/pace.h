// How fast a pedestrian chooses to go, among people and on stairs.
#pragma once

#include "engine/crowd/neighbours.h"

namespace throng::engine {

// How far (cm) a pedestrian looks to judge its pace.
inline constexpr float kPaceSight = 200;

// The speed to take along the unit vector `heading`, for one who would go at `free_speed` alone on the level.
// For one with a goal, it also leaves the swerve and crowding that the wayfinder acts on in the next tick.
float chosen_pace(const Mover& mover, const Neighbours& neighbours, const Vec3f& heading, float free_speed);

// Takes in how far it went in a tick.
void update_grade(Steering& steering, const Vec3f& travel);

}  // namespace throng::engine
