/* Throng: batched character movement. C99.
 *
 * Units      Centimetres, seconds, kilograms and degrees. Right-handed with Z up; positive yaw turns X toward
 * Y. A character's position is its feet: the lowest point of its capsule. Errors     A call that can fail
 * returns a status, and writes the reason to `error` unless that is null. A call that is refused for its
 * arguments changes nothing. The library never aborts, prints or throws. Ownership  Arrays are read or filled
 * during the call and never kept. Threads    One call at a time on a world, from any thread. Worlds share
 * nothing. There is no global state. Structs    One that starts with `size` may grow at its end. Get it from
 * its throng_default_ function.
 */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define THRONG_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits ---- */

#define THRONG_MAX_COORDINATE 1e9 /* cm from the origin, on each axis */
#define THRONG_MAX_SPEED 1e6      /* cm/s, on each axis */
#define THRONG_MAX_STEP 10.0      /* s */
#define THRONG_MAX_SWEEP 1e6      /* cm */
#define THRONG_MAX_THREADS 1024
#define THRONG_MAX_CHARACTERS 100000000

/* ---- Errors ---- */

typedef enum throng_status {
  THRONG_OK = 0,
  THRONG_INVALID_ARGUMENT = 1, /* null, not finite, or out of range */
  THRONG_STALE_HANDLE = 2,     /* removed, or never issued */
  THRONG_UNSUPPORTED = 3,      /* a backend that this CPU cannot run, or a struct from a later version */
  THRONG_OUT_OF_MEMORY = 4,
  THRONG_INTERNAL_ERROR = 5
} throng_status;

typedef struct throng_error {
  throng_status status;
  char reason[252];
} throng_error;

/* "major.minor.patch", in static storage. */
THRONG_API const char* throng_version(void);

/* ---- Handles: passed by value, and all zero for none ---- */

typedef struct throng_character {
  uint32_t index, generation;
} throng_character;

typedef struct throng_body {
  uint32_t index, generation;
} throng_body;

typedef struct throng_profile {
  uint32_t number;
} throng_profile;

/* ---- The host's arrays ---- */

typedef enum throng_type {
  THRONG_FLOAT = 0,
  THRONG_DOUBLE = 1,
  THRONG_UINT8 = 2,
  THRONG_UINT32 = 3
} throng_type;

/* Element i starts `stride` * i bytes into `data`, and is one or more consecutive numbers of `type`. It needs
 * no alignment. In a source, a stride of 0 repeats the first element. */
typedef struct throng_source {
  const void* data;
  size_t stride;
  throng_type type;
} throng_source;

typedef struct throng_target {
  void* data;
  size_t stride;
  throng_type type;
} throng_target;

/* ---- Worlds ---- */

typedef struct throng_world throng_world;

/* Every backend gives the same bits. */
typedef enum throng_backend {
  THRONG_BACKEND_AUTO = 0, /* the widest that this CPU runs */
  THRONG_BACKEND_SCALAR = 1,
  THRONG_BACKEND_SSE4 = 2,
  THRONG_BACKEND_AVX2 = 3,
  THRONG_BACKEND_AVX512 = 4,
  THRONG_BACKEND_NEON = 5
} throng_backend;

THRONG_API bool throng_backend_is_available(throng_backend backend);

typedef struct throng_world_def {
  uint32_t size;
  throng_backend backend;
  uint32_t threads;     /* 0 for every core; clamped to the process's TBB limit */
  uint64_t cache_bytes; /* cap on the cell cache, 1 GiB by default; 0 asks Embree afresh for each sweep */
} throng_world_def;

THRONG_API void throng_init_world_def(throng_world_def* def, size_t size);
static inline throng_world_def throng_default_world_def(void) {
  throng_world_def def;
  throng_init_world_def(&def, sizeof def);
  return def;
}

THRONG_API throng_status throng_create_world(const throng_world_def* def, throng_world** world,
                                             throng_error* error);

/* Accepts null. */
THRONG_API void throng_destroy_world(throng_world* world);

/* Moves every character by `seconds`, and consumes their input and requested velocity. If memory runs out,
 * some characters have moved and others have not. */
THRONG_API throng_status throng_step(throng_world* world, double seconds, throng_error* error);

typedef struct throng_world_info {
  uint32_t size;          /* set this before the call */
  throng_backend backend; /* never AUTO */
  uint32_t threads;
  uint64_t characters;
  uint64_t cache_bytes; /* in use */
} throng_world_info;

THRONG_API throng_status throng_get_info(const throng_world* world, throng_world_info* info,
                                         throng_error* error);

/* Covers every bit of every character's state. The same calls give the same hash on any backend, thread count
 * and cache size. */
THRONG_API throng_status throng_hash_state(const throng_world* world, uint64_t* hash, throng_error* error);

/* ---- The level ---- */

/* A triangle mesh in world space. Triangles block from both sides; those with no area are dropped. */
typedef struct throng_body_def {
  uint32_t size;
  throng_source vertices; /* three numbers each */
  size_t vertex_count;
  const uint32_t* indices; /* three for each triangle; null takes the vertices three at a time */
  size_t triangle_count;
} throng_body_def;

THRONG_API void throng_init_body_def(throng_body_def* def, size_t size);
static inline throng_body_def throng_default_body_def(void) {
  throng_body_def def;
  throng_init_body_def(&def, sizeof def);
  return def;
}

/* `body` may be null. Characters that the body overlaps are pushed out in the next step. */
THRONG_API throng_status throng_add_body(throng_world* world, const throng_body_def* def, throng_body* body,
                                         throng_error* error);

/* An upright capsule moved from `start` to `end`. A half-height of at most the radius makes it a sphere, a
 * radius of 0 makes it a ray, and equal ends make it an overlap test. */
typedef struct throng_query {
  double start[3], end[3]; /* of the shape's centre */
  float radius;
  float half_height; /* caps included */
} throng_query;

typedef struct throng_hit {
  bool blocking;
  bool start_overlap; /* over 0.01 cm deep at the start, and the motion does not lead out */
  float t;            /* the fraction travelled; 1 for a miss */
  float distance;     /* cm travelled */
  float depth;        /* of a start overlap */
  double start[3], end[3];
  double location[3]; /* the shape's centre where it stopped */
  /* The rest is zero for a miss. */
  double impact_point[3];
  float normal[3];        /* from the contact toward the shape's axis; the way out of an overlap */
  float impact_normal[3]; /* the face's; at an edge, that of the face most opposed to the motion */
  throng_body body;
  uint32_t triangle; /* as numbered in the body's definition */
} throng_hit;

/* Finds each query's first contact with the level. */
THRONG_API throng_status throng_sweep(throng_world* world, const throng_query* queries, size_t count,
                                      throng_hit* hits, throng_error* error);

/* ---- Profiles: parameters that any number of characters share ---- */

/* docs/movement.md gives each parameter's meaning, default and range. */
typedef struct throng_profile_def {
  uint32_t size;
  float radius, half_height; /* cm; the half-height includes the caps */

  float max_accel;                     /* cm/s^2 */
  float walk_speed, min_analog_speed;  /* cm/s */
  float ground_friction, air_friction; /* 1/s */
  float brake_walk, brake_fall;        /* cm/s^2 */
  float brake_friction;                /* 1/s */
  float brake_factor;
  float brake_substep; /* s */

  float step_height;               /* cm */
  float walkable_z;                /* the least Z of a walkable normal */
  float perch_margin, perch_extra; /* cm */
  float catch_air_angle;           /* degrees; 0 for never */

  float gravity_z; /* cm/s^2 */
  float gravity_scale;
  float terminal_speed, jump_speed; /* cm/s */
  float jump_hold;                  /* s */
  uint32_t jump_count;
  float air_control, air_boost;
  float air_boost_below; /* cm/s */

  float turn_rate; /* degrees/s; negative for instant */
  float max_slice; /* s */
  uint32_t max_slices;

  bool force_max_accel, separate_brake_friction, request_uses_accel;
  bool keep_horizontal_speed, leave_ledges, gravity_while_jumping;
  bool face_movement, face_control;
} throng_profile_def;

THRONG_API void throng_init_profile_def(throng_profile_def* def, size_t size);
static inline throng_profile_def throng_default_profile_def(void) {
  throng_profile_def def;
  throng_init_profile_def(&def, sizeof def);
  return def;
}

/* The members of throng_profile_def by name, for file readers and editors. */
typedef enum throng_parameter_kind {
  THRONG_PARAMETER_REAL = 0,
  THRONG_PARAMETER_COUNT = 1,
  THRONG_PARAMETER_SWITCH = 2
} throng_parameter_kind;

typedef struct throng_parameter {
  const char* name;
  throng_parameter_kind kind;
  double least, most;
} throng_parameter;

/* In static storage; null past the last. */
THRONG_API const throng_parameter* throng_get_parameter(size_t index);

THRONG_API throng_status throng_set_parameter(throng_profile_def* def, const char* name, double value,
                                              throng_error* error);

/* Says whether throng_add_profile would accept the definition, with no need of a world. */
THRONG_API throng_status throng_check_profile(const throng_profile_def* def, throng_error* error);

/* A profile lasts as long as its world. */
THRONG_API throng_status throng_add_profile(throng_world* world, const throng_profile_def* def,
                                            throng_profile* profile, throng_error* error);

/* ---- Characters ---- */

typedef enum throng_mode {
  THRONG_MODE_NONE = 0,
  THRONG_MODE_WALKING = 1,
  THRONG_MODE_FALLING = 2
} throng_mode;

/* Adds `count` characters at rest, with their feet at `positions`. Each walks if there is walkable floor
 * within 10 cm below, and falls otherwise. One that overlaps the level is pushed out in its first step. */
THRONG_API throng_status throng_add_characters(throng_world* world, throng_profile profile,
                                               throng_source positions, size_t count,
                                               throng_character* characters, throng_error* error);

THRONG_API throng_status throng_remove_characters(throng_world* world, const throng_character* characters,
                                                  size_t count, throng_error* error);

/* Each comment gives the count of numbers, then r if it can be read and w if it can be written. */
typedef enum throng_field {
  THRONG_POSITION = 0,     /* 3 rw  Writing teleports, with no collision on the way, as if newly added */
  THRONG_VELOCITY = 1,     /* 3 rw */
  THRONG_YAW = 2,          /* 1 rw  In (-180, 180] */
  THRONG_MODE = 3,         /* 1 r   A throng_mode */
  THRONG_ACCELERATION = 4, /* 3 r   What the last step's input asked for */
  THRONG_FLOOR_NORMAL = 5, /* 3 r   Zero unless walking */
  THRONG_STUCK = 6, /* 1 r   Inside the level with no way out; it stays until it or the level is changed */

  THRONG_MOVE_INPUT = 32,         /* 3 w   Added to the next step's input, whose length counts up to 1 */
  THRONG_REQUEST_VELOCITY = 33,   /* 3 w   For the next step, as a path follower asks */
  THRONG_REQUEST_FULL_SPEED = 34, /* 3 w   The same, at the speed limit in this direction */
  THRONG_JUMP = 35,               /* 1 rw  The button, held until changed */
  THRONG_CONTROL_YAW = 36         /* 1 rw  Where the player looks, held until changed */
} throng_field;

THRONG_API throng_status throng_read(const throng_world* world, throng_field field,
                                     const throng_character* characters, size_t count, throng_target values,
                                     throng_error* error);

THRONG_API throng_status throng_write(throng_world* world, throng_field field,
                                      const throng_character* characters, size_t count, throng_source values,
                                      throng_error* error);

#ifdef __cplusplus
}
#endif

#endif
