/* Throng: batched character movement. C99. These rules hold for every call that does not say otherwise.
 *
 * Units: centimetres, seconds, kilograms and degrees. Right-handed with Z up; positive yaw turns X toward Y.
 * A character's position is its feet: the lowest point of its capsule. A world may be given another
 * throng_space, in which it then takes and gives everything. Limits and defaults are stated here in these.
 *
 * Errors: a call that can fail returns a status, and writes the reason to `error` unless that is null. A call
 * that fails leaves the world as it was, unless its status is THRONG_INCOMPLETE or THRONG_INTERNAL_ERROR, but
 * may have written to the arrays that it fills. The library never aborts, prints or throws.
 *
 * Ownership: the host's arrays and structs are read or filled during the call and never kept. The host frees
 * nothing but worlds.
 *
 * Threads: one call at a time on a world, from any thread. Different worlds may be used at once, but during a
 * call marked "Changes the level", those that share that level must be idle. A call that takes no world is
 * safe on any thread at any time. There is no global state, and the floating-point mode is left as it was.
 *
 * Later versions: they only add. A struct that starts with `size` may grow past its present size, so get it
 * from its throng_default_ function, or from another language, its throng_init_ function. Other structs never
 * change, but their `reserved` members, which must be zero, may gain a meaning. Enumerations may gain values.
 */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(THRONG_BUILDS_DLL)
#define THRONG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits ---- */

#define THRONG_MAX_COORDINATE 1e9   /* cm from the origin, on each axis */
#define THRONG_MAX_SPEED 1e6        /* cm/s, on each axis */
#define THRONG_MAX_STEP 10.0        /* s */
#define THRONG_MAX_SWEEP 1e6        /* cm */
#define THRONG_MAX_COUNT 1000000000 /* elements in any array */
#define THRONG_MAX_THREADS 1024
#define THRONG_MAX_CHARACTERS 100000000 /* in a world; also an emitter's places, and its rate */
#define THRONG_MAX_TRIANGLES 100000000  /* in one shape */
#define THRONG_MAX_PIECES 10000000      /* that one shape's large triangles are split into */
#define THRONG_MAX_TILES 1048576        /* of a navigation mesh that is baked whole */
#define THRONG_MAX_MOTIONS 8            /* root-motion sources on one character */
#define THRONG_MAX_CURVE_KEYS 16
#define THRONG_MAX_CURVE_VALUE 1e3
#define THRONG_MAX_GOALS 10000 /* in one route */
#define THRONG_MAX_LAYER 31
#define THRONG_MAX_SIZE 1e4      /* cm; of a radius, a half-height, a bone or a foot's offset */
#define THRONG_MAX_ANGLE 1e9     /* degrees */
#define THRONG_MAX_RATE 1e6      /* of a friction, a turn, gravity or a gate */
#define THRONG_MAX_INPUT 1e6     /* on each axis */
#define THRONG_MAX_FORCE 1e15    /* kg cm/s^2 on each axis, or kg cm/s for an impulse */
#define THRONG_MAX_DELAY 1e5     /* s before a character or an emitter starts */
#define THRONG_MIN_DURATION 1e-3 /* s; of a knock-back, or a source that follows a path */
#define THRONG_MAX_DURATION 1e7
#define THRONG_MIN_SCALE 1e-6 /* of a body, either way */
#define THRONG_MAX_SCALE 1e6
#define THRONG_MIN_SPACING 0.01   /* cm; of a heightfield */
#define THRONG_MAX_FRICTION 100.0 /* of a surface */
#define THRONG_MAX_HULL_POINTS 100000
#define THRONG_MAX_ROLLBACK_CHANGES 65536 /* to the level, since a snapshot that is sure to be accepted */

/* ---- Errors ---- */

typedef enum throng_status {
  THRONG_OK = 0,
  THRONG_INVALID_ARGUMENT = 1, /* null, not finite, or out of range */
  THRONG_STALE_HANDLE = 2,     /* removed, or never issued */
  THRONG_UNSUPPORTED = 3,      /* a backend that this CPU cannot run, or a struct from a later version */
  THRONG_OUT_OF_MEMORY = 4,    /* the call may be made again */
  THRONG_INTERNAL_ERROR = 5,   /* a fault of the library's, or of the host's parallel_for */
  THRONG_BAD_SNAPSHOT = 6,     /* damaged, or of a world that was set up differently */
  THRONG_CANCELLED = 7,        /* by the host's throng_progress */
  THRONG_INCOMPLETE = 8,       /* memory ran out part-way, and so did the reserve: see throng_step */
  THRONG_BAD_BAKE = 9          /* a saved navigation mesh that is damaged, or of another level */
} throng_status;

/* Enumerations are 32 bits wide, so this fails to compile under -fshort-enums. */
typedef char throng_enumerations_are_32_bits[sizeof(throng_status) == 4 ? 1 : -1];

typedef struct throng_error {
  throng_status status;
  char reason[252]; /* English, ended by a zero; empty for success */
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

typedef struct throng_shape {
  uint32_t index, generation;
} throng_shape;

typedef struct throng_volume {
  uint32_t index, generation;
} throng_volume;

typedef struct throng_profile {
  uint32_t number;
} throng_profile;

typedef struct throng_route {
  uint32_t number;
} throng_route;

typedef struct throng_link {
  uint32_t number;
} throng_link;

typedef struct throng_area {
  uint32_t number;
} throng_area;

typedef struct throng_emitter {
  uint32_t number;
} throng_emitter;

typedef struct throng_gate {
  uint32_t number;
} throng_gate;

typedef struct throng_trigger {
  uint32_t number;
} throng_trigger;

/* ---- The host's arrays ---- */

typedef enum throng_type {
  THRONG_FLOAT = 0,
  THRONG_DOUBLE = 1,
  THRONG_UINT8 = 2,
  THRONG_UINT32 = 3
} throng_type;

/* The axes and unit of length of a world or an array. Each names the way that a character with no rotation
 * faces, so a rotation or a yaw can go straight into the host's transform. Yaw stays in degrees, and is about
 * the up axis by the rule of the space's hand. In a member's name, such as gravity_z, x is always forward, y
 * left and z up. */
typedef enum throng_space {
  THRONG_SPACE_NATIVE = 0,     /* that of the world that an array is given to; otherwise CENTIMETRES */
  THRONG_SPACE_METRES = 1,     /* m,  right-handed, +X forward, +Z up */
  THRONG_SPACE_UNREAL = 2,     /* cm, left-handed,  +X forward, +Z up */
  THRONG_SPACE_UNITY = 3,      /* m,  left-handed,  +Z forward, +Y up */
  THRONG_SPACE_GODOT = 4,      /* m,  right-handed, -Z forward, +Y up */
  THRONG_SPACE_GLTF = 5,       /* m,  right-handed, +Z forward, +Y up */
  THRONG_SPACE_CENTIMETRES = 6 /* cm, right-handed, +X forward, +Z up */
} throng_space;

/* Element i starts `stride` * i bytes into `data`, and is one or more consecutive numbers of `type`. It needs
 * no alignment. In a source, a stride of 0 repeats the first element. */
typedef struct throng_source {
  const void* data;
  size_t stride;
  throng_type type;
  throng_space space;
} throng_source;

typedef struct throng_target {
  void* data;
  size_t stride;
  throng_type type;
  throng_space space;
} throng_target;

/* How a value changes from one space to another. */
typedef enum throng_quantity {
  THRONG_QUANTITY_PLAIN = 0,     /* 1 number, the same in all */
  THRONG_QUANTITY_LENGTH = 1,    /* 1: also a speed */
  THRONG_QUANTITY_YAW = 2,       /* 1 */
  THRONG_QUANTITY_VECTOR = 3,    /* 3: a position, velocity, force or impulse */
  THRONG_QUANTITY_DIRECTION = 4, /* 3: a normal or an input, which has no unit */
  THRONG_QUANTITY_ROTATION = 5,  /* 4: a quaternion, x y z w */
  THRONG_QUANTITY_SCALE = 6      /* 3: a factor for each axis */
} throng_quantity;

/* Copies values from one space and type to another. `to` takes floats or doubles. It may be the very array
 * that `from` is, but must not otherwise overlap it. */
THRONG_API throng_status throng_convert(throng_quantity quantity, throng_source from, throng_target to,
                                        size_t count, throng_error* error);

/* ---- Worlds ---- */

typedef struct throng_world throng_world;

/* Every backend gives the same bits. */
typedef enum throng_backend {
  THRONG_BACKEND_AUTO = 0, /* the widest that this CPU runs */
  THRONG_BACKEND_SCALAR = 1,
  THRONG_BACKEND_SSE4 = 2,
  THRONG_BACKEND_AVX2 = 3,
  THRONG_BACKEND_AVX512 = 4,
  THRONG_BACKEND_NEON = 5,
  THRONG_BACKEND_WASM = 6
} throng_backend;

THRONG_API bool throng_backend_is_available(throng_backend backend);

/* Does the items from `begin` up to `end`. No two calls that run at once may share a `worker`, which must be
 * below the world's `threads`. */
typedef void (*throng_job)(void* job_context, size_t begin, size_t end, uint32_t worker);

/* The host's own threads. It must cover each item below `count` once, and return when all are done. It is
 * called on the thread that called the world, and must not call into that world. */
typedef void (*throng_parallel_for)(void* context, throng_job job, void* job_context, size_t count);

typedef struct throng_world_def {
  uint32_t size;
  throng_backend backend;
  uint32_t threads;     /* 0 for every core; clamped to the process's TBB limit, or if standalone, to 1 */
  uint64_t cache_bytes; /* cap on the cell cache, 1 GiB by default; 0 keeps no cells and no neighbour lists */
  throng_parallel_for parallel_for; /* if set, it replaces TBB, and `threads` must be its count of workers */
  void* parallel_for_context;       /* kept; it must outlast the world */
  /* If set, the two worlds have the same shapes, fixed bodies, volumes and cell cache, for as long as either
   * lasts. */
  throng_world* share_level_with;
  uint64_t muted_events; /* as in a profile, but for everyone, and no part of a snapshot */
  throng_space space;    /* of all that the world takes and gives. Snapshots and hashes are the same in any */
} throng_world_def;

THRONG_API void throng_init_world_def(throng_world_def* def, size_t size);
static inline throng_world_def throng_default_world_def(void) {
  throng_world_def def;
  throng_init_world_def(&def, sizeof def);
  return def;
}

/* Some definitions have lengths among their defaults, and a `unit` that says how many cm each counts. A world
 * refuses one of another unit than its own. For one in metres, use the definition's _for function, which
 * takes a null world for one in centimetres. */

/* The host owns the world until it destroys it. `*world` is null after a failure. */
THRONG_API throng_status throng_create_world(const throng_world_def* def, throng_world** world,
                                             throng_error* error);

/* Frees the world, and every array that it has lent. Accepts null. */
THRONG_API void throng_destroy_world(throng_world* world);

/* Moves the moving bodies to their next poses, then every character by `seconds`, from 0 to THRONG_MAX_STEP,
 * and consumes what was written for this step. A step of under a microsecond only settles characters into the
 * level, and consumes nothing.
 *
 * Before it changes anything it takes the memory that it can foresee, and a reserve of 4 MiB and 1 MiB a
 * thread, on which it finishes if the system then refuses more. If that runs out too, it returns
 * THRONG_INCOMPLETE: some have moved and others have not, and the step's events are lost. The world may then
 * be restored, or stepped on, in which case everyone finds its footing again. The same goes for
 * throng_step_some, throng_move_characters, throng_restore_world, and writing a position or a mode. */
THRONG_API throng_status throng_step(throng_world* world, double seconds, throng_error* error);

/* The same, but time passes only for these characters, of whom none may be listed twice. If they are
 * everyone, it is throng_step. Otherwise emitters wait, and the rest keep what was written for them, but are
 * still carried and pushed by moving bodies. Stepping everyone in turn, after one throng_move_bodies, counts
 * once for gates, and gives each the bodies' velocities. */
THRONG_API throng_status throng_step_some(throng_world* world, double seconds,
                                          const throng_character* characters, size_t count,
                                          throng_error* error);

typedef struct throng_world_info {
  uint32_t size;          /* set this before the call */
  throng_backend backend; /* never AUTO */
  uint32_t threads;
  uint64_t characters;
  uint64_t cache_bytes; /* in use */
} throng_world_info;

/* Fills as much of `info` as its `size` covers. */
THRONG_API throng_status throng_get_info(const throng_world* world, throng_world_info* info,
                                         throng_error* error);

/* Covers every bit of every character's state. The same calls give the same hash on any backend, thread count
 * and cache size. */
THRONG_API throng_status throng_hash_state(const throng_world* world, uint64_t* hash, throng_error* error);

/* ---- Shapes: geometry that any number of bodies share ---- */

/* Triangles block from both sides; those with no area are dropped. One with an edge over 128 m is split, and
 * counts toward THRONG_MAX_PIECES as the square of that edge over 64 m, up to 8192. So does one of any shape
 * that has such an edge once a body has scaled it. */
typedef struct throng_mesh_def {
  uint32_t size;
  throng_source vertices; /* three numbers each */
  size_t vertex_count;
  const uint32_t* indices; /* three for each triangle; null takes the vertices three at a time */
  size_t triangle_count;
  const uint32_t* materials; /* one for each triangle; null takes the body's */
  bool solid; /* the triangles are the whole surface of something convex. By default a mesh is hollow */
} throng_mesh_def;

THRONG_API void throng_init_mesh_def(throng_mesh_def* def, size_t size);
static inline throng_mesh_def throng_default_mesh_def(void) {
  throng_mesh_def def;
  throng_init_mesh_def(&def, sizeof def);
  return def;
}

/* Copies the triangles. Changes the level. */
THRONG_API throng_status throng_add_mesh(throng_world* world, const throng_mesh_def* def, throng_shape* shape,
                                         throng_error* error);

/* A grid of heights from the shape's origin, row by row, with columns along X and rows along Y, or along Z
 * where Y is up. Square s, counted the same way, is triangles 2s and 2s + 1, which share the diagonal from
 * its first corner. */
typedef struct throng_heightfield_def {
  uint32_t size;
  uint32_t columns, rows;    /* of heights; at least 2 */
  throng_source heights;     /* one number each; of its space, only the unit counts */
  double spacing[2];         /* between columns, and between rows */
  const uint8_t* holes;      /* one for each square, non-zero for a hole; may be null */
  const uint32_t* materials; /* one for each square; null takes the body's */
  double unit;
} throng_heightfield_def;

THRONG_API void throng_init_heightfield_def(throng_heightfield_def* def, size_t size);
static inline throng_heightfield_def throng_default_heightfield_def(void) {
  throng_heightfield_def def;
  throng_init_heightfield_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_heightfield_def_for(const throng_world* world, throng_heightfield_def* def,
                                                size_t size);
static inline throng_heightfield_def throng_default_heightfield_def_for(const throng_world* world) {
  throng_heightfield_def def;
  throng_init_heightfield_def_for(world, &def, sizeof def);
  return def;
}

/* Copies the grid. Changes the level. */
THRONG_API throng_status throng_add_heightfield(throng_world* world, const throng_heightfield_def* def,
                                                throng_shape* shape, throng_error* error);

/* These four are solid: whoever is inside is put out. Each changes the level. A box is twelve triangles
 * between two opposite corners. */
THRONG_API throng_status throng_add_box(throng_world* world, const double corner[3], const double opposite[3],
                                        throng_shape* shape, throng_error* error);

/* These two have facets within 0.5 cm of the true surface, or past a radius of 40 m, within 0.013% of it. A
 * body that enlarges one gets finer facets. A capsule's ends are the centres of its caps. */
THRONG_API throng_status throng_add_sphere(throng_world* world, const double centre[3], double radius,
                                           throng_shape* shape, throng_error* error);
THRONG_API throng_status throng_add_capsule(throng_world* world, const double from[3], const double to[3],
                                            double radius, throng_shape* shape, throng_error* error);
/* The hull of up to THRONG_MAX_HULL_POINTS, of three numbers each. They must not all lie in one plane. */
THRONG_API throng_status throng_add_convex(throng_world* world, throng_source points, size_t count,
                                           throng_shape* shape, throng_error* error);

/* For drawing a shape: nine numbers for each triangle. Those of the four solids run anticlockwise from
 * outside, in a right-handed space. The array is the world's, and lasts until this is called again. */
THRONG_API throng_status throng_get_triangles(throng_world* world, throng_shape shape, const double** corners,
                                              size_t* triangle_count, throng_error* error);

/* Gives up the handle. The geometry lasts until no body uses it. Changes the level. */
THRONG_API throng_status throng_release_shape(throng_world* world, throng_shape shape, throng_error* error);

/* ---- Bodies: shapes placed in the world ---- */

typedef struct throng_pose {
  double position[3];
  double rotation[4]; /* a quaternion, x y z w, of length 1 */
} throng_pose;

typedef struct throng_body_def {
  uint32_t size;
  throng_shape shape;
  throng_pose pose;
  double scale[3];            /* applied before the pose; may be negative */
  uint32_t layer;             /* 0 to 31; bit `layer` of an ignored_layers mask hides the body */
  uint32_t material;          /* any number of the host's, which hits give back */
  bool moving;                /* it takes throng_move_bodies, and carries and pushes characters */
  bool allows_step_up;        /* true by default */
  bool pushable;              /* impacts on it come with an impulse for the host's rigid body */
  double surface_velocity[3]; /* carries whoever stands on it, as a belt does; it turns with the pose */
  double friction;            /* scales a walker's friction, braking and acceleration on it; 1 by default */
} throng_body_def;

THRONG_API void throng_init_body_def(throng_body_def* def, size_t size);
static inline throng_body_def throng_default_body_def(void) {
  throng_body_def def;
  throng_init_body_def(&def, sizeof def);
  return def;
}

/* Queries see these three changes at once. In the next step, characters that a body overlaps are pushed out,
 * and those whose floor has gone fall. `body` may be null in the first. Each changes the level, unless the
 * body is a moving one, which belongs to one world. */
THRONG_API throng_status throng_add_body(throng_world* world, const throng_body_def* def, throng_body* body,
                                         throng_error* error);
THRONG_API throng_status throng_remove_body(throng_world* world, throng_body body, throng_error* error);
/* Puts any body somewhere else, carrying nobody. */
THRONG_API throng_status throng_place_body(throng_world* world, throng_body body, const throng_pose* pose,
                                           throng_error* error);

/* Sets where moving bodies go in the next step. No corner of a shape's bounding box may go farther than
 * THRONG_MAX_SWEEP. Their velocities follow from that step's length. One that is given no pose stays still.
 */
THRONG_API throng_status throng_move_bodies(throng_world* world, const throng_body* bodies,
                                            const throng_pose* poses, size_t count, throng_error* error);

/* Starts or stops a belt, say. Changes the level, unless the body is a moving one. */
THRONG_API throng_status throng_set_surface(throng_world* world, throng_body body,
                                            const double surface_velocity[3], double friction,
                                            throng_error* error);

/* ---- Volumes: water, and air that differs from the profile's ---- */

/* An upright box. A character is in the one of highest priority that holds its centre; the newest wins a tie.
 */
typedef struct throng_volume_def {
  uint32_t size;
  int32_t priority;
  double corner[3], opposite[3]; /* before it is turned by `yaw` and moved to `position` */
  double position[3];
  float yaw;
  float fluid_friction; /* 1/s; 0.3 by default */
  float terminal_speed; /* cm/s; 4000 by default */
  float gravity_z;      /* cm/s^2, in place of the profile's if `sets_gravity` */
  bool sets_gravity;
  bool water; /* its top is the surface */
  double unit;
} throng_volume_def;

THRONG_API void throng_init_volume_def(throng_volume_def* def, size_t size);
static inline throng_volume_def throng_default_volume_def(void) {
  throng_volume_def def;
  throng_init_volume_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_volume_def_for(const throng_world* world, throng_volume_def* def, size_t size);
static inline throng_volume_def throng_default_volume_def_for(const throng_world* world) {
  throng_volume_def def;
  throng_init_volume_def_for(world, &def, sizeof def);
  return def;
}

/* `volume` may be null. Changes the level, as do the next two. */
THRONG_API throng_status throng_add_volume(throng_world* world, const throng_volume_def* def,
                                           throng_volume* volume, throng_error* error);
/* For a tide, say. Whoever stays inside gets no event. */
THRONG_API throng_status throng_change_volume(throng_world* world, throng_volume volume,
                                              const throng_volume_def* def, throng_error* error);
THRONG_API throng_status throng_remove_volume(throng_world* world, throng_volume volume, throng_error* error);

/* ---- Triggers: regions that report who enters and leaves ---- */

/* A box about its pose, grown all round by `radius`. With no size that is a sphere, and with a size on one
 * axis a capsule. A character is inside while its capsule touches it. Triggers stop nobody, and may overlap.
 */
typedef struct throng_trigger_def {
  uint32_t size;
  uint32_t ignored_layers; /* of characters */
  throng_pose pose;
  double half_size[3];
  double radius;
} throng_trigger_def;

THRONG_API void throng_init_trigger_def(throng_trigger_def* def, size_t size);
static inline throng_trigger_def throng_default_trigger_def(void) {
  throng_trigger_def def;
  throng_init_trigger_def(&def, sizeof def);
  return def;
}

/* The next step reports whoever these three have taken in or left out. A trigger belongs to one world, and
 * its number is never used again. */
THRONG_API throng_status throng_add_trigger(throng_world* world, const throng_trigger_def* def,
                                            throng_trigger* trigger, throng_error* error);
THRONG_API throng_status throng_remove_trigger(throng_world* world, throng_trigger trigger,
                                               throng_error* error);
THRONG_API throng_status throng_place_trigger(throng_world* world, throng_trigger trigger,
                                              const throng_pose* pose, throng_error* error);

/* Sets where triggers go in the next step. Whoever one passes on its way both enters and leaves it. */
THRONG_API throng_status throng_move_triggers(throng_world* world, const throng_trigger* triggers,
                                              const throng_pose* poses, size_t count, throng_error* error);

/* ---- Queries ---- */

/* An upright capsule moved from `start` to `end`. A half-height of at most the radius makes it a sphere, a
 * radius of 0 makes it a ray, and equal ends make it an overlap test. */
typedef struct throng_query {
  double start[3], end[3]; /* of the shape's centre */
  float radius;
  float half_height; /* caps included */
  uint32_t ignored_layers;
  uint32_t reserved; /* 0 */
} throng_query;

typedef struct throng_hit {
  bool blocking;
  bool start_overlap; /* over 0.01 cm deep at the start, with its centre in a solid or a motion that does not
                         lead out */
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
  uint32_t triangle; /* as numbered in the shape's definition */
  uint32_t material;
  throng_character character; /* in place of a body */
} throng_hit;

/* Fills `count` hits with each query's first contact with a body, on the world's threads. Queries pass
 * through characters. */
THRONG_API throng_status throng_sweep(throng_world* world, const throng_query* queries, size_t count,
                                      throng_hit* hits, throng_error* error);

typedef enum throng_among {
  THRONG_AMONG_ALL = 0,
  THRONG_AMONG_BODIES = 1,
  THRONG_AMONG_CHARACTERS = 2
} throng_among;

/* These three see every character as a solid capsule on its profile's layer, whether or not it collides.
 * `ignored` is null, or has for each query a character to pass through, or none. Ties go to a body, then to
 * the character that was added first. */
THRONG_API throng_status throng_cast(throng_world* world, throng_among among, const throng_query* queries,
                                     const throng_character* ignored, size_t count, throng_hit* hits,
                                     throng_error* error);

typedef struct throng_touch {
  throng_character character; /* one or the other */
  throng_body body;
  float distance;
} throng_touch;

/* Lists all that each query overlaps where it starts, or meets on its way: a blast, or a shot that pierces.
 * `counts` gets how many each has. `touches` has them query by query, in order of the distance travelled. It
 * is the world's, and lasts until either of these two is called again. */
THRONG_API throng_status throng_overlap(throng_world* world, throng_among among, const throng_query* queries,
                                        const throng_character* ignored, size_t count, uint32_t* counts,
                                        const throng_touch** touches, size_t* touch_count,
                                        throng_error* error);

/* The same, but of the `most` characters whose capsules are nearest to each point, within `range` cm, which
 * may be infinite. The distance is to the capsule, or 0 inside it. Walls hide nobody. */
THRONG_API throng_status throng_find_nearest_characters(throng_world* world, throng_source points,
                                                        const throng_character* ignored, size_t count,
                                                        uint32_t most, double range, uint32_t ignored_layers,
                                                        uint32_t* counts, const throng_touch** touches,
                                                        size_t* touch_count, throng_error* error);

/* ---- Profiles: parameters that any number of characters share ---- */

/* docs/parameters.md gives each parameter's meaning and default. */
typedef struct throng_profile_def {
  uint32_t size;
  float radius, half_height, crouched_half_height; /* cm; the half-heights include the caps */
  float mass;                                      /* kg */

  float max_accel;                                                         /* cm/s^2 */
  float walk_speed, crouch_speed, swim_speed, fly_speed, min_analog_speed; /* cm/s */
  float ground_friction, air_friction, fluid_friction;                     /* 1/s */
  float brake_walk, brake_fall, brake_swim, brake_fly;                     /* cm/s^2 */
  float brake_friction;                                                    /* 1/s */
  float brake_factor;
  float brake_substep; /* s */

  float step_height;               /* cm */
  float walkable_z;                /* the least Z of a walkable normal */
  float perch_margin, perch_extra; /* cm */
  float catch_air_angle;           /* degrees; 0 for never */
  float floor_gap;                 /* cm */
  float max_depenetration;         /* cm */

  float gravity_x, gravity_y, gravity_z; /* cm/s^2 */
  float gravity_scale;
  float terminal_speed, jump_speed; /* cm/s */
  float jump_hold;                  /* s */
  uint32_t jump_count;
  float air_control, air_boost;
  float air_boost_below; /* cm/s */
  float buoyancy;
  float water_exit_speed; /* cm/s */

  float base_half_life; /* s; negative for ever */
  float push_impulse;   /* kg cm/s */
  float push_force;     /* kg cm/s^2 */
  float turn_rate;      /* degrees/s; negative for instant */
  float max_slice;      /* s */
  uint32_t max_slices;

  float foot_spacing, ik_reach, ik_lift;                                       /* cm */
  float ik_foot_rate, ik_hip_rate;                                             /* 1/s */
  float ik_timeout;                                                            /* s */
  float gait_walk_speed, gait_run_speed, gait_sprint_speed, gait_crouch_speed; /* cm/s */

  float avoid_radius;            /* cm */
  float avoid_horizon, time_gap; /* s */
  float stair_up_factor, stair_down_factor;
  float nav_cell; /* cm, clamped between a quarter of the radius and all of it; 0 for the radius */

  uint32_t layer;          /* 0 to 31 */
  uint32_t ignored_layers; /* a bit for each layer of bodies and characters */
  uint32_t muted_events;   /* a bit for each throng_event_kind; an impact that pushes is never muted */

  bool force_max_accel, separate_brake_friction, request_uses_accel, fluid_drag;
  bool keep_horizontal_speed, leave_ledges, leave_ledges_crouched, gravity_while_jumping;
  bool inherit_x, inherit_y, inherit_z, inherit_spin;
  bool face_movement, face_control, turn_during_anim, push_bodies;
  bool foot_ik, ik_idle_only, ik_resize_capsule, locomotion;
  bool collide_characters, avoidance, slows_in_crowds;

  float max_drop;    /* cm; the highest ledge that a path may drop from */
  uint32_t priority; /* 0 to 255. It never makes way for, or is shoved by, a character with less */
  float unit;
} throng_profile_def;

THRONG_API void throng_init_profile_def(throng_profile_def* def, size_t size);
static inline throng_profile_def throng_default_profile_def(void) {
  throng_profile_def def;
  throng_init_profile_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_profile_def_for(const throng_world* world, throng_profile_def* def, size_t size);
static inline throng_profile_def throng_default_profile_def_for(const throng_world* world) {
  throng_profile_def def;
  throng_init_profile_def_for(world, &def, sizeof def);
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
  double least, most; /* lengths in cm */
} throng_parameter;

/* In static storage; null past the last. */
THRONG_API const throng_parameter* throng_get_parameter(size_t index);

/* Refuses an unknown name, or a value outside its range. A switch takes 0 or 1. This and the next keep to the
 * definition's unit. */
THRONG_API throng_status throng_set_parameter(throng_profile_def* def, const char* name, double value,
                                              throng_error* error);

/* Sets every parameter: to a preset's value where it has one, and to the default elsewhere. */
THRONG_API throng_status throng_set_preset(throng_profile_def* def, const char* name, throng_error* error);

/* A preset's name, in static storage; null past the last. */
THRONG_API const char* throng_get_preset(size_t index);

/* Says whether throng_add_profile would accept the definition, with no need of a world. */
THRONG_API throng_status throng_check_profile(const throng_profile_def* def, throng_error* error);

/* A profile lasts as long as its world. */
THRONG_API throng_status throng_add_profile(throng_world* world, const throng_profile_def* def,
                                            throng_profile* profile, throng_error* error);

/* ---- Characters ---- */

typedef enum throng_mode {
  THRONG_MODE_NONE = 0, /* nothing moves it */
  THRONG_MODE_WALKING = 1,
  THRONG_MODE_FALLING = 2,
  THRONG_MODE_SWIMMING = 3,
  THRONG_MODE_FLYING = 4,
  THRONG_MODE_CUSTOM = 5,     /* the host moves it, with throng_move_characters */
  THRONG_MODE_NAV_WALKING = 6 /* on the navigation mesh, with no sweeps */
} throng_mode;

/* Adds `count` characters at rest, with their feet at `positions`, and fills in their handles. Each walks if
 * there is walkable floor within 10 cm below, and falls otherwise. One that overlaps the level is pushed out
 * in its first step. */
THRONG_API throng_status throng_add_characters(throng_world* world, throng_profile profile,
                                               throng_source positions, size_t count,
                                               throng_character* characters, throng_error* error);

/* Their handles become stale. One may be listed twice. */
THRONG_API throng_status throng_remove_characters(throng_world* world, const throng_character* characters,
                                                  size_t count, throng_error* error);

/* Everyone, in order of index: after a restore, say. The array is the world's, and lasts until this is called
 * again. */
THRONG_API throng_status throng_get_characters(throng_world* world, const throng_character** characters,
                                               size_t* count, throng_error* error);

typedef enum throng_gait {
  THRONG_GAIT_NONE = 0, /* the profile's walk_speed and crouch_speed stand; it reads as running */
  THRONG_GAIT_WALKING = 1,
  THRONG_GAIT_RUNNING = 2,
  THRONG_GAIT_SPRINTING = 3
} throng_gait;

typedef enum throng_rotation_mode {
  THRONG_ROTATE_AS_PROFILE = 0, /* never read */
  THRONG_ROTATE_TO_VELOCITY = 1,
  THRONG_ROTATE_TO_LOOK = 2
} throng_rotation_mode;

typedef enum throng_locomotion_mode {
  THRONG_LOCOMOTION_GROUNDED = 0,
  THRONG_LOCOMOTION_FALLING = 1,
  THRONG_LOCOMOTION_RAGDOLL = 2
} throng_locomotion_mode;

/* The first four are the states inside Ground. */
typedef enum throng_locomotion_state {
  THRONG_STATE_NOT_MOVING = 0,
  THRONG_STATE_MOVING = 1,
  THRONG_STATE_PIVOT = 2,
  THRONG_STATE_STOP = 3,
  THRONG_STATE_JUMP = 4,
  THRONG_STATE_FALL = 5,
  THRONG_STATE_LAND = 6,
  THRONG_STATE_RAGDOLL = 7
} throng_locomotion_state;

/* Of a stop or an idle: neutral, left or right foot ahead, and those two crouched. */
typedef enum throng_idle_pose {
  THRONG_POSE_N = 0,
  THRONG_POSE_LF = 1,
  THRONG_POSE_RF = 2,
  THRONG_POSE_CLF = 3,
  THRONG_POSE_CRF = 4
} throng_idle_pose;

/* The leading foot, and the way it was travelling: forward, back, left or right. */
typedef enum throng_pivot {
  THRONG_PIVOT_LF_F = 0,
  THRONG_PIVOT_LF_B = 1,
  THRONG_PIVOT_LF_L = 2,
  THRONG_PIVOT_LF_R = 3,
  THRONG_PIVOT_RF_F = 4,
  THRONG_PIVOT_RF_B = 5,
  THRONG_PIVOT_RF_L = 6,
  THRONG_PIVOT_RF_R = 7
} throng_pivot;

typedef enum throng_ragdoll_state {
  THRONG_RAGDOLL_OFF = 0,
  THRONG_RAGDOLL_FLAIL = 1,
  THRONG_RAGDOLL_TUCKED = 2,
  /* These three blend out. */
  THRONG_RAGDOLL_GET_UP_FROM_FRONT = 3,
  THRONG_RAGDOLL_GET_UP_FROM_BACK = 4,
  THRONG_RAGDOLL_FALL_OUT = 5
} throng_ragdoll_state;

/* Each comment gives the count of numbers, then r if it can be read and w if it can be written. Positions and
 * heights are in cm, speeds in cm/s, angles in degrees, and switches 0 or 1. An array's space applies to
 * lengths, vectors, yaws and rotations, but not to pitches, rolls or leans. */
typedef enum throng_field {
  /* State. */
  THRONG_POSITION = 0,     /* 3 rw  Writing teleports, with no collision on the way; it keeps its velocity */
  THRONG_VELOCITY = 1,     /* 3 rw  On a moving body, relative to it */
  THRONG_YAW = 2,          /* 1 rw  In (-180, 180] */
  THRONG_MODE = 3,         /* 1 rw  A throng_mode. Walking needs a floor, and swimming water */
  THRONG_ACCELERATION = 4, /* 3 r   cm/s^2 that the last step's input asked for */
  THRONG_FLOOR_NORMAL = 5, /* 3 r   Zero unless walking */
  THRONG_FLOOR_BODY = 6,   /* 2 r   A throng_body, as of the last step */
  THRONG_VOLUME = 7,       /* 2 r   A throng_volume, as of the last step */
  THRONG_HALF_HEIGHT = 8,  /* 1 r */
  THRONG_CROUCHED = 9,     /* 1 r */
  THRONG_STUCK = 10,       /* 1 r   Inside the level with no way out, until either is changed */
  THRONG_CRUSHED = 11,     /* 1 r   Inside a moving body that left it no room */
  THRONG_PROFILE = 12,     /* 1 rw  A throng_profile */
  THRONG_PREVIOUS_POSITION = 13, /* 3 r   Before the last step, or after a later teleport */
  THRONG_PREVIOUS_YAW = 14,      /* 1 r   Before the last step, or as written since */
  THRONG_ROTATION = 15,          /* 4 rw  The yaw as a quaternion, x y z w. Writing drops any tilt */
  THRONG_PREVIOUS_ROTATION = 16, /* 4 r */
  THRONG_UNREACHABLE = 17,       /* 1 r   The throng_cause that keeps it from its goal, once reported */
  THRONG_TRAVEL = 18,            /* 1 r   A throng_travel: how it is making for its next corner */

  /* Held until changed. */
  THRONG_JUMP = 32,          /* 1 rw  The button */
  THRONG_CROUCH = 33,        /* 1 rw  The button */
  THRONG_CONTROL_YAW = 34,   /* 1 rw  Where the player looks */
  THRONG_GAIT = 35,          /* 1 rw  A throng_gait; it reads as the one in force */
  THRONG_ROTATION_MODE = 36, /* 1 rw  A throng_rotation_mode; it reads as the one in force */
  THRONG_AIMING = 37,        /* 1 rw */
  THRONG_FIRST_PERSON = 38,  /* 1 rw  The view mode */
  THRONG_WALK_SPEED = 39,    /* 1 rw  Its own, in place of its profile's; 0 for none */
  THRONG_ROUTE = 40,         /* 1 rw  A throng_route; 0 for none. It ends any destination */
  THRONG_DESTINATION = 41,   /* 3 w   A goal point of its own. It ends any route */
  THRONG_START_DELAY = 42,   /* 1 rw  s that it has yet to wait before it sets off for either */
  THRONG_PARTY = 43,         /* 1 rw  Those with the same number, up to 2^24, keep together; 0 for none */

  /* For the next step. The first five add up. */
  THRONG_MOVE_INPUT = 48,            /* 3 w   Its length counts up to 1 */
  THRONG_FORCE = 49,                 /* 3 w   kg cm/s^2 */
  THRONG_IMPULSE = 50,               /* 3 w   kg cm/s */
  THRONG_VELOCITY_CHANGE = 51,       /* 3 w   An impulse that ignores mass */
  THRONG_LAUNCH = 52,                /* 3 w   Added to the velocity; selects falling */
  THRONG_LAUNCH_SET_HORIZONTAL = 53, /* 3 w   A launch that replaces the horizontal velocity, */
  THRONG_LAUNCH_SET_VERTICAL = 54,   /* 3 w   the vertical velocity, */
  THRONG_LAUNCH_SET_BOTH = 55,       /* 3 w   or both */
  THRONG_REQUEST_VELOCITY = 56,      /* 3 w   As a path follower asks */
  THRONG_REQUEST_FULL_SPEED = 57,    /* 3 w   The same, at the speed limit in this direction */
  THRONG_OVERRIDE_VELOCITY = 58,     /* 3 w   Replaces the velocity update; a fall keeps its Z */

  /* An animation's root motion, over the next step. */
  THRONG_ROOT_TRANSLATION = 64,          /* 3 w   In the character's frame */
  THRONG_ROOT_YAW = 65,                  /* 1 rw */
  THRONG_WORLD_ROOT_TRANSLATION = 66,    /* 3 rw  The same in the world's: read it, warp it, write it */
  THRONG_ACHIEVED_ROOT_TRANSLATION = 67, /* 3 r   What the last step made of it, in the character's frame */

  /* Foot IK, which docs/animation.md explains. Without it in the profile these read as zero, and cannot be
     written. */
  THRONG_IK_PAUSED = 80,      /* 1 rw  Held; eases everything back to neutral */
  THRONG_LEFT_FOOT = 81,      /* 3 rw  Held; the animated foot in the character's frame, at any height */
  THRONG_RIGHT_FOOT = 82,     /* 3 rw */
  THRONG_HIP_OFFSET = 83,     /* 1 r */
  THRONG_LEFT_LIFT = 84,      /* 1 r */
  THRONG_RIGHT_LIFT = 85,     /* 1 r */
  THRONG_LEFT_PITCH = 86,     /* 1 r */
  THRONG_LEFT_ROLL = 87,      /* 1 r */
  THRONG_RIGHT_PITCH = 88,    /* 1 r */
  THRONG_RIGHT_ROLL = 89,     /* 1 r */
  THRONG_IK_HALF_HEIGHT = 90, /* 1 r   Without foot IK, the stance's */

  /* The locomotion layer, likewise. What can be written is held. */
  THRONG_CONTROL_PITCH = 96,             /* 1 rw */
  THRONG_RIGHT_FOOT_LEADS = 97,          /* 1 rw */
  THRONG_RAGDOLL = 98,                   /* 1 rw  The switch */
  THRONG_PELVIS = 99,                    /* 3 w   For the next step; a ragdoll's centre goes there */
  THRONG_CHEST_IS_UP = 100,              /* 1 rw */
  THRONG_LOCOMOTION_MODE = 101,          /* 1 r   A throng_locomotion_mode */
  THRONG_PREVIOUS_LOCOMOTION_MODE = 102, /* 1 r   Before it last changed */
  THRONG_LOCOMOTION_STATE = 103,         /* 1 r   A throng_locomotion_state */
  THRONG_STATE_TIME = 104,               /* 1 r   s since it began */
  THRONG_MOVING_BACKWARDS = 105,         /* 1 r */
  THRONG_DIRECTION = 106,                /* 1 r   Of travel, as a yaw from the facing */
  THRONG_PIVOT = 107,                    /* 1 r   The last throng_pivot */
  THRONG_IDLE_POSE = 108,                /* 1 r   A throng_idle_pose, which is also the stop's */
  THRONG_IDLE_TRANSITION = 109,    /* 2 r   A clip from 1 to 10 that starts now, and its rate; or zeros */
  THRONG_RAGDOLL_STATE = 110,      /* 1 r   A throng_ragdoll_state */
  THRONG_RAGDOLL_WEIGHT = 111,     /* 1 r */
  THRONG_TAKE_POSE_SNAPSHOT = 112, /* 1 r   Set in the step that ends a ragdoll */
  THRONG_FLAIL_RATE = 113,         /* 1 r */
  THRONG_FLAIL_WEIGHT = 114,       /* 2 r   This and the rest: raw, then eased */
  THRONG_LAND_PREDICTION = 115,    /* 2 r */
  THRONG_AIR_LEAN = 116,           /* 2 r */
  THRONG_SIDE_LEAN = 117,          /* 2 r   Positive to the left */
  THRONG_FORWARD_LEAN = 118,       /* 2 r */
  THRONG_AIM_YAW = 119,            /* 2 r */
  THRONG_AIM_PITCH = 120           /* 2 r */
} throng_field;

typedef struct throng_field_info {
  uint32_t size;  /* set this before the call */
  uint32_t width; /* numbers in a value */
  throng_quantity quantity;
  throng_type type; /* the narrowest that it can be read as without loss; double if it cannot be read */
  bool readable, writable;
} throng_field_info;

/* For bindings and editors. Refuses a number that is no field's. */
THRONG_API throng_status throng_describe_field(throng_field field, throng_field_info* info,
                                               throng_error* error);

/* Fills one element of `values` for each character. Only whole numbers can be read as integers. A long list
 * is shared among the world's threads. */
THRONG_API throng_status throng_read(const throng_world* world, throng_field field,
                                     const throng_character* characters, size_t count, throng_target values,
                                     throng_error* error);

/* For drawing instances: fills 16 floats for each character, which are the 4 by 4 matrix of its feet and yaw
 * in the world's space, column by column. They are `share`, from 0 to 1, of the way through the last step. */
THRONG_API throng_status throng_read_transforms(const throng_world* world, const throng_character* characters,
                                                size_t count, double share, float* matrices,
                                                throng_error* error);

/* Takes one element of `values` for each character. One that is listed twice is written twice, in order. */
THRONG_API throng_status throng_write(throng_world* world, throng_field field,
                                      const throng_character* characters, size_t count, throng_source values,
                                      throng_error* error);

/* Stops each character and sends it `displacements` (three numbers each) in `seconds`, slowing evenly and
 * deaf to input. */
THRONG_API throng_status throng_knock_back(throng_world* world, const throng_character* characters,
                                           size_t count, throng_source displacements, double seconds,
                                           throng_error* error);

/* Sweeps characters by `displacements` at once, with no change of velocity and no events. Each stops at its
 * first hit, or if `slide`, goes on along it. `hits` gets that first hit, and may be null. No character may
 * be listed twice, or go over THRONG_MAX_SWEEP on an axis. */
THRONG_API throng_status throng_move_characters(throng_world* world, const throng_character* characters,
                                                size_t count, throng_source displacements, bool slide,
                                                throng_hit* hits, throng_error* error);

/* ---- Legs ---- */

#define THRONG_KNEE_LEAD 100.0F /* cm */

/* In any one frame, such as the character's. */
typedef struct throng_leg {
  float hip[3], upper_length;
  float ankle[3], lower_length; /* where the ankle should go */
  float knee[3], knee_lead;     /* the leg bends toward the point `knee_lead` ahead of the animated knee */
  float facing[3], reserved;    /* a unit vector, and 0 */
} throng_leg;

typedef struct throng_leg_pose {
  float knee[3], ankle[3];
} throng_leg_pose;

/* Two-bone IK. Bones never stretch, so an ankle that is out of reach stops short. */
THRONG_API throng_status throng_solve_legs(throng_world* world, const throng_leg* legs, size_t count,
                                           throng_leg_pose* poses, throng_error* error);

/* ---- Root-motion sources: dashes, pulls and leaps ---- */

typedef enum throng_motion_kind {
  THRONG_MOTION_CONSTANT = 0, /* `velocity` */
  THRONG_MOTION_RADIAL = 1,   /* `strength` away from `target`, fading to nothing at `radius` */
  THRONG_MOTION_MOVE_TO = 2,  /* the feet go straight to `target` */
  THRONG_MOTION_JUMP_ARC = 3  /* the same, by an arc `height` above the line */
} throng_motion_kind;

/* What becomes of the velocity when a source ends. */
typedef enum throng_finish {
  THRONG_FINISH_KEEP = 0,
  THRONG_FINISH_SET = 1, /* to `finish_velocity` */
  THRONG_FINISH_CAP = 2  /* at `finish_speed` */
} throng_finish;

typedef struct throng_curve_key {
  float time; /* a share of the duration; seconds, for an endless source */
  float value;
} throng_curve_key;

typedef struct throng_motion_def {
  uint32_t size;
  throng_motion_kind kind;
  uint32_t id;      /* the host's name for it */
  int32_t priority; /* the highest override wins, and the oldest wins a tie */
  float duration;   /* s, 1 by default; negative for an endless constant or radial source */
  float velocity[3];
  double target[3];
  float strength;       /* cm/s; negative pulls */
  float radius, height; /* cm */
  float yaw_rate;       /* degrees/s */
  throng_finish finish;
  float finish_velocity[3];
  float finish_speed;
  /* Straight lines between keys in order of time. It scales a constant or radial velocity, and gives the
   * share of the way covered for the other kinds. */
  uint32_t curve_keys;
  const throng_curve_key* curve;
  bool additive;  /* added to the velocity, instead of overriding it */
  bool ignores_z; /* leaves the vertical velocity alone */
  double unit;
} throng_motion_def;

THRONG_API void throng_init_motion_def(throng_motion_def* def, size_t size);
static inline throng_motion_def throng_default_motion_def(void) {
  throng_motion_def def;
  throng_init_motion_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_motion_def_for(const throng_world* world, throng_motion_def* def, size_t size);
static inline throng_motion_def throng_default_motion_def_for(const throng_world* world) {
  throng_motion_def def;
  throng_init_motion_def_for(world, &def, sizeof def);
  return def;
}

/* It begins in the next step, and replaces any source with the same id. */
THRONG_API throng_status throng_start_motion(throng_world* world, const throng_character* characters,
                                             size_t count, const throng_motion_def* def, throng_error* error);

/* These two pass over characters that have no source with the id. */
THRONG_API throng_status throng_stop_motion(throng_world* world, const throng_character* characters,
                                            size_t count, uint32_t id, throng_error* error);
THRONG_API throng_status throng_retarget_motion(throng_world* world, const throng_character* characters,
                                                size_t count, uint32_t id, throng_source targets,
                                                throng_error* error);

/* ---- Seeded draws ---- */

/* Even between `least` and `most` if `deviation` is 0. Otherwise it is normal, or of the kind that is given
 * with it, and cut off at those two. `mean` and `deviation` are of the values, before that cut. */
typedef struct throng_distribution {
  double least, most, mean, deviation;
} throng_distribution;

typedef enum throng_distribution_kind {
  THRONG_DISTRIBUTION_NORMAL = 0,
  THRONG_DISTRIBUTION_LOG_NORMAL = 1 /* `least` must not be negative, and `mean` is at least 1e-9 */
} throng_distribution_kind;

/* These two fill `values`. Each depends only on the distribution, the seed and its place. */
THRONG_API throng_status throng_sample(const throng_distribution* distribution, uint64_t seed, size_t count,
                                       double* values, throng_error* error);
THRONG_API throng_status throng_sample_as(throng_distribution_kind kind,
                                          const throng_distribution* distribution, uint64_t seed,
                                          size_t count, double* values, throng_error* error);

/* ---- Navigation: the way across fixed bodies, and moving ones that have parked ----
 *
 * Each size of character has a mesh, whose tiles are baked as they are needed. No result depends on which
 * were baked before. Worlds that share a level share its tiles. */

#define THRONG_DEFAULT_REACH 20.0 /* cm */

/* A box that the feet must enter, or if its corners are equal, a point that they must come near. One who is
 * kept from a point by those who have stopped there arrives too. */
typedef struct throng_goal {
  double corner[3], opposite[3];
  double reach; /* cm across from a point, with step_height up and down; 0 for the default */
} throng_goal;

/* Any number of characters may follow a route. Each makes for the goal that is nearest by path. */
typedef struct throng_route_def {
  uint32_t size;
  throng_route next; /* taken up on arrival, which makes these goals waypoints */
  const throng_goal* goals;
  size_t goal_count;
  bool leave_on_arrival; /* the step removes the character */
  /* A character to follow, in place of goals. With no `next`, followers that do not leave rest while they are
   * within reach, and set off again when it moves away. */
  double quarry_reach; /* cm; 0 for the default. It is at least what lets two capsules touch */
  throng_character quarry;
  /* s between arriving and setting off for `next`, which THRONG_START_DELAY counts down. The nth character
   * that the world was given waits for the nth value of this sample. */
  throng_distribution wait;
  uint64_t wait_seed; /* 0 for the route's number, so that each waypoint draws anew */
  throng_distribution_kind wait_kind;
} throng_route_def;

THRONG_API void throng_init_route_def(throng_route_def* def, size_t size);
static inline throng_route_def throng_default_route_def(void) {
  throng_route_def def;
  throng_init_route_def(&def, sizeof def);
  return def;
}

THRONG_API throng_status throng_add_route(throng_world* world, const throng_route_def* def,
                                          throng_route* route, throng_error* error);
/* Its followers make for the new goals. `next` may name any route, so routes can form a loop. */
THRONG_API throng_status throng_change_route(throng_world* world, throng_route route,
                                             const throng_route_def* def, throng_error* error);
/* Its followers stop, and routes and emitters that name it give no goal. Its number is never used again. */
THRONG_API throng_status throng_remove_route(throng_world* world, throng_route route, throng_error* error);

/* Why a goal cannot be reached. Later versions may add causes. */
typedef enum throng_cause {
  THRONG_CAUSE_NONE = 0,
  THRONG_CAUSE_NO_WAY = 1,    /* there is ground at the goal, but nothing leads there */
  THRONG_CAUSE_NO_GROUND = 2, /* the goal is in the air, in a wall or off the level */
  THRONG_CAUSE_OFF_MESH = 3,  /* there is nowhere to walk near the start */
  THRONG_CAUSE_BLOCKED = 4,   /* each way that it tried stopped it */
  THRONG_CAUSE_TOO_FAR = 5,   /* the search reached its limit */
  THRONG_CAUSE_GONE = 6       /* the quarry has been removed */
} throng_cause;

typedef enum throng_travel {
  THRONG_TRAVEL_WALK = 0,
  THRONG_TRAVEL_DROP = 1,
  THRONG_TRAVEL_JUMP = 2,
  THRONG_TRAVEL_LADDER = 3
} throng_travel;

/* A way between two places for the feet. It serves each size of character that has ground near both. */
typedef struct throng_link_def {
  uint32_t size;
  throng_travel kind; /* a jump, the default, or a ladder */
  double from[3], to[3];
  float climb_speed; /* cm/s on a ladder; 200 by default */
  float penalty;     /* cm that it counts for, beyond its length */
  bool jumps_back;   /* a jump also leads from `to` to `from`, as a ladder always does */
  double unit;
} throng_link_def;

THRONG_API void throng_init_link_def(throng_link_def* def, size_t size);
static inline throng_link_def throng_default_link_def(void) {
  throng_link_def def;
  throng_init_link_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_link_def_for(const throng_world* world, throng_link_def* def, size_t size);
static inline throng_link_def throng_default_link_def_for(const throng_world* world) {
  throng_link_def def;
  throng_init_link_def_for(world, &def, sizeof def);
  return def;
}

/* `link` may be null. */
THRONG_API throng_status throng_add_link(throng_world* world, const throng_link_def* def, throng_link* link,
                                         throng_error* error);
/* Whoever is on it goes on to its end. */
THRONG_API throng_status throng_remove_link(throng_world* world, throng_link link, throng_error* error);

#define THRONG_MAX_AREA_COST 1e3

/* An upright box that paths weigh or avoid: mud, a road or a door. It holds wherever a capsule would touch
 * it, and the newest wins where they overlap. It stops nobody who is pushed or driven in. */
typedef struct throng_area_def {
  uint32_t size;
  float yaw;
  double corner[3], opposite[3]; /* before it is turned by `yaw` and moved to `position` */
  double position[3];
  float cost;  /* what a cm inside counts for, from 1, the default, to THRONG_MAX_AREA_COST */
  bool closed; /* paths lead out of it, but not in */
} throng_area_def;

THRONG_API void throng_init_area_def(throng_area_def* def, size_t size);
static inline throng_area_def throng_default_area_def(void) {
  throng_area_def def;
  throng_init_area_def(&def, sizeof def);
  return def;
}

/* `area` may be null. Adding and removing bake the tiles under it again. */
THRONG_API throng_status throng_add_area(throng_world* world, const throng_area_def* def, throng_area* area,
                                         throng_error* error);
THRONG_API throng_status throng_remove_area(throng_world* world, throng_area area, throng_error* error);
/* It bakes nothing. */
THRONG_API throng_status throng_set_area(throng_world* world, throng_area area, float cost, bool closed,
                                         throng_error* error);

/* Called on the calling thread. It must not call into the world. It returns false to cancel. */
typedef bool (*throng_progress)(void* context, uint64_t done, uint64_t total);

/* Bakes now every tile that this profile's mesh lacks, so that no step has to. `progress` may be null. It
 * refuses a level of over THRONG_MAX_TILES, in which characters still find their way. */
THRONG_API throng_status throng_bake_navigation(throng_world* world, throng_profile profile,
                                                throng_progress progress, void* context, throng_error* error);

/* The tiles of the fixed bodies that have been baked so far, for every size of character. They can be read on
 * any machine. The array is the world's, and lasts until it next saves anything. */
THRONG_API throng_status throng_save_navigation(throng_world* world, const void** bytes, size_t* size,
                                                throng_error* error);
/* The world must have the fixed bodies that they were saved with, in the same order. Those may change later.
 */
THRONG_API throng_status throng_load_navigation(throng_world* world, const void* bytes, size_t size,
                                                throng_error* error);

/* ---- Navigation queries ----
 *
 * Each asks for `count` characters of one profile, on the world's threads, and sees the level as it is now.
 * Points are of the feet, with three numbers each. None changes how any character moves. */

typedef struct throng_corner {
  double point[3];
  throng_travel travel; /* from the corner before */
  throng_link link;     /* of a jump or a ladder */
} throng_corner;

typedef struct throng_path {
  uint64_t first_corner;
  uint32_t corner_count; /* with both ends; 0 if the start is off the mesh */
  throng_cause cause;    /* unless it is none, the path ends as near to the goal as it can */
  double length;         /* cm */
} throng_path;

/* Fills `count` paths. A goal counts as reached within THRONG_DEFAULT_REACH. The array of all their corners
 * is the world's, and lasts until this is called again. */
THRONG_API throng_status throng_find_paths(throng_world* world, throng_profile profile, throng_source starts,
                                           throng_source goals, size_t count, throng_path* paths,
                                           const throng_corner** corners, size_t* corner_count,
                                           throng_error* error);

/* Whether each of those paths would reach its goal. */
THRONG_API throng_status throng_check_reachable(throng_world* world, throng_profile profile,
                                                throng_source starts, throng_source goals, size_t count,
                                                bool* reachable, throng_error* error);

#define THRONG_MAX_NAV_RANGE 1e5 /* cm; of the next three */

/* The nearest point of the mesh within `range` cm. Where there is none, `nearest` gets the point itself. */
THRONG_API throng_status throng_find_nearest_points(throng_world* world, throng_profile profile,
                                                    throng_source points, size_t count, double range,
                                                    throng_target nearest, bool* found, throng_error* error);

/* A random point that each start leads to, within about `range` cm by path, and evenly spread over that
 * ground. It depends only on the start, the seed and its place in the list. */
THRONG_API throng_status throng_pick_reachable_points(throng_world* world, throng_profile profile,
                                                      throng_source starts, size_t count, double range,
                                                      uint64_t seed, throng_target points, bool* found,
                                                      throng_error* error);

typedef struct throng_nav_hit {
  bool on_mesh;    /* the start is; otherwise the ray is blocked there */
  bool blocking;   /* by a wall, a ledge or a closed area */
  float t;         /* the fraction travelled, seen from above */
  double point[3]; /* on the mesh, where it stopped */
  float normal[3]; /* level, out of what blocked it */
  uint32_t reserved;
} throng_nav_hit;

/* Follows the mesh in a straight line, seen from above. The height of an end plays no part. */
THRONG_API throng_status throng_cast_nav_rays(throng_world* world, throng_profile profile,
                                              throng_source starts, throng_source ends, size_t count,
                                              throng_nav_hit* hits, throng_error* error);

/* Convex and anticlockwise, seen from above. */
typedef struct throng_nav_polygon {
  uint64_t first_vertex;
  uint32_t vertex_count;
  uint32_t island; /* polygons that are joined either way share one; they count from 0, largest first */
  throng_area area;
  bool is_rim; /* the capsule hangs over an edge here, so paths use it only where they must */
} throng_nav_polygon;

/* Bakes the whole mesh, and lists it. A vertex is three numbers. The arrays are the world's, and last until
 * this is called again. */
THRONG_API throng_status throng_get_nav_mesh(throng_world* world, throng_profile profile,
                                             const throng_nav_polygon** polygons, size_t* polygon_count,
                                             const double** vertices, size_t* vertex_count,
                                             throng_error* error);

/* ---- Gates: turnstiles, ticket checks and doors that shut ---- */

/* A line that at most `rate` characters a second cross, both ways together. The rest stop with their feet at
 * it, and take turns. It holds back only a character's own moves, and paths take no account of it. */
typedef struct throng_gate_def {
  uint32_t size;
  float height;          /* cm above the line from which feet pass over it; 200 by default */
  double from[3], to[3]; /* on the floor, and at least 1 cm apart, seen from above */
  double rate;           /* characters a second; 1 by default, and 0 shuts it */
  double unit;
} throng_gate_def;

THRONG_API void throng_init_gate_def(throng_gate_def* def, size_t size);
static inline throng_gate_def throng_default_gate_def(void) {
  throng_gate_def def;
  throng_init_gate_def(&def, sizeof def);
  return def;
}
THRONG_API void throng_init_gate_def_for(const throng_world* world, throng_gate_def* def, size_t size);
static inline throng_gate_def throng_default_gate_def_for(const throng_world* world) {
  throng_gate_def def;
  throng_init_gate_def_for(world, &def, sizeof def);
  return def;
}

/* `gate` may be null. Its number is never used again. */
THRONG_API throng_status throng_add_gate(throng_world* world, const throng_gate_def* def, throng_gate* gate,
                                         throng_error* error);
/* Those who wait keep their order. */
THRONG_API throng_status throng_set_gate_rate(throng_world* world, throng_gate gate, double rate,
                                              throng_error* error);
THRONG_API throng_status throng_remove_gate(throng_world* world, throng_gate gate, throng_error* error);

/* ---- Emitters ---- */

/* Adds characters at the end of steps, at each of its places in turn. While all are taken it falls behind,
 * and later catches up. */
typedef struct throng_emitter_def {
  uint32_t size;
  throng_profile profile;
  throng_route route; /* may be none */
  float yaw;
  throng_source places; /* of the feet; three numbers each, and clear of each other */
  size_t place_count;
  double rate;    /* characters a second; 1 by default */
  double start;   /* s from now */
  uint64_t limit; /* how many in all; the most there can be by default */
  uint64_t seed;
  throng_distribution walk_speed, start_delay; /* the delay needs a route */
  throng_distribution_kind walk_speed_kind, start_delay_kind;
} throng_emitter_def;

THRONG_API void throng_init_emitter_def(throng_emitter_def* def, size_t size);
static inline throng_emitter_def throng_default_emitter_def(void) {
  throng_emitter_def def;
  throng_init_emitter_def(&def, sizeof def);
  return def;
}

/* Copies the places. An emitter lasts as long as its world. */
THRONG_API throng_status throng_add_emitter(throng_world* world, const throng_emitter_def* def,
                                            throng_emitter* emitter, throng_error* error);
/* In characters a second. A rate of 0 stops it, and forgets how far behind it was. */
THRONG_API throng_status throng_set_emitter_rate(throng_world* world, throng_emitter emitter, double rate,
                                                 throng_error* error);

/* ---- What happened in the last step ---- */

/* Later versions may add kinds. */
typedef enum throng_event_kind {
  THRONG_EVENT_IMPACT = 0, /* a hit that was no ramp, step or landing */
  THRONG_EVENT_LANDED = 1,
  THRONG_EVENT_LEFT_LEDGE = 2,
  THRONG_EVENT_MODE_CHANGED = 3,
  THRONG_EVENT_VOLUME_ENTERED = 4,
  THRONG_EVENT_VOLUME_LEFT = 5,
  THRONG_EVENT_STUCK = 6,
  THRONG_EVENT_CRUSHED = 7,
  THRONG_EVENT_MOTION_FINISHED = 8,
  THRONG_EVENT_ARRIVED = 9,
  THRONG_EVENT_UNREACHABLE = 10, /* once; it comes as near as it can, and goes on if a way opens */
  THRONG_EVENT_EMITTED = 11,     /* it cannot be muted */
  THRONG_EVENT_REMOVED = 12,     /* on arrival, so its handle is now stale; it cannot be muted */
  THRONG_EVENT_TRIGGER_ENTERED = 13,
  THRONG_EVENT_TRIGGER_LEFT = 14 /* not by one that has been removed */
} throng_event_kind;

/* What does not apply to its kind is zero. */
typedef struct throng_event {
  throng_event_kind kind;
  throng_character character;
  uint16_t mode, previous_mode; /* throng_modes; they differ only in a change of mode */
  double point[3];              /* the contact, or without one, the feet */
  float velocity[3];            /* the character's, just before */
  uint32_t id;                  /* of a finished source, a route, an emitter or a trigger */
  throng_volume volume;
  throng_character other; /* in an impact on a character, in place of a body */
  /* The contact of an impact, a landing or a crush. */
  throng_body body;
  uint32_t triangle, material;
  float normal[3], impact_normal[3];
  float motion[3];    /* the move that was tried */
  float impulse[3];   /* kg cm/s at `point`, in a character's first impact of the step on a pushable body */
  throng_cause cause; /* of an unreachable goal */
  uint32_t serial;    /* of one who is emitted: how many its emitter had added before it */
} throng_event;

/* In order of the character's index, then of time. The array is the world's, and lasts until it next steps or
 * is restored. */
THRONG_API throng_status throng_get_events(throng_world* world, const throng_event** events, size_t* count,
                                           throng_error* error);

/* The characters whose position or yaw differs from the previous one, in order of index. The array is the
 * world's, and lasts until this is called again. */
THRONG_API throng_status throng_get_moved(throng_world* world, const throng_character** characters,
                                          size_t* count, throng_error* error);

/* ---- Snapshots ----
 *
 * A snapshot holds all that steps change, but not what the host set up: shapes, bodies, volumes, triggers,
 * profiles, routes, links, areas, gates and emitters. It is restored into a world with the same set-up, made
 * by the same calls in the same order. It can be read on any machine, and by later versions. The saving calls
 * give an array that is the world's, and lasts until it next saves. */

/* Every character with its handle, the poses and speeds of moving bodies, the poses of triggers and who is in
 * them, the costs of areas and which are closed, the rates and queues of gates, and the progress of emitters
 * and searches.
 *
 * A world also accepts a snapshot of any level that it has stepped, saved or restored in. Bodies and volumes
 * that have come, gone or changed since then stay as they are now, and the next step settles whoever is near
 * them. */
THRONG_API throng_status throng_save_world(throng_world* world, const void** bytes, size_t* size,
                                           throng_error* error);
THRONG_API throng_status throng_restore_world(throng_world* world, const void* bytes, size_t size,
                                              throng_error* error);

/* One character, which may be restored over any character of any world with the same profiles and routes. One
 * that rides a moving body keeps its place on that body, which the world must have, wherever it now is. */
THRONG_API throng_status throng_save_character(throng_world* world, throng_character character,
                                               const void** bytes, size_t* size, throng_error* error);
THRONG_API throng_status throng_restore_character(throng_world* world, throng_character character,
                                                  const void* bytes, size_t size, throng_error* error);

/* ---- Prediction ----
 *
 * A client applies a move, steps, records the outcome, and sends the move. The server applies it, steps that
 * character by the same time, and checks it. If the check fails, it sends throng_save_character's bytes, with
 * which the client corrects itself. Transport is the host's. */

#define THRONG_MAX_MOVE_ERROR_SQUARED 3.0 /* cm^2 */

/* One step of one player. It holds no pointers or padding, so it may be sent as it is. Start from zeros. */
typedef struct throng_saved_move {
  double seconds;
  uint32_t sequence; /* the host's number for it, by which actions name it */

  /* The commands, as in the fields of these names. */
  float move_input[3];
  float control_yaw;
  float control_pitch; /* ignored without the locomotion layer */
  uint8_t jump, crouch, aiming, first_person, gait, rotation_mode;
  uint8_t reserved[9];

  /* The outcome. */
  uint8_t mode;
  throng_body base;   /* the moving body that it rode, or none */
  double position[3]; /* in the frame of `base`, if there is one */
} throng_saved_move;

/* Writes each move's commands to its character, for the next step. Moves may come from the network: all that
 * is read of them is checked. */
THRONG_API throng_status throng_apply_moves(throng_world* world, const throng_character* characters,
                                            size_t count, const throng_saved_move* moves,
                                            throng_error* error);

/* After the step, fills in each move's outcome. */
THRONG_API throng_status throng_record_moves(const throng_world* world, const throng_character* characters,
                                             size_t count, throng_saved_move* moves, throng_error* error);

/* After the step, sets `mispredicted[i]` to whether character i differs from its move's outcome in mode or
 * base, or in position by more than THRONG_MAX_MOVE_ERROR_SQUARED. */
THRONG_API throng_status throng_check_moves(const throng_world* world, const throng_character* characters,
                                            size_t count, const throng_saved_move* moves, bool* mispredicted,
                                            throng_error* error);

/* Restores a character from throng_save_character's bytes, then replays the moves that came after, oldest
 * first, and records their new outcomes. Everything else stands still, and there are no events. A gate
 * lets it through from the move in which it had its turn, and does not count it again. */
THRONG_API throng_status throng_correct(throng_world* world, throng_character character, const void* bytes,
                                        size_t size, throng_saved_move* moves, size_t count,
                                        throng_error* error);

typedef enum throng_action_kind {
  THRONG_ACTION_WRITE = 0,           /* `value` to `field`: a launch, a force, root motion, or any other */
  THRONG_ACTION_START_MOTION = 1,    /* `motion` */
  THRONG_ACTION_STOP_MOTION = 2,     /* the one with `motion.id` */
  THRONG_ACTION_RETARGET_MOTION = 3, /* the same, to `value` */
  THRONG_ACTION_KNOCK_BACK = 4       /* by `value`, in `seconds` */
} throng_action_kind;

/* A call that goes with a move, beside its controls: the start of a dash, say. */
typedef struct throng_action {
  uint32_t size;     /* also the distance from each action of an array to the next */
  uint32_t sequence; /* of its move */
  throng_action_kind kind;
  throng_field field;
  double value[4];
  double seconds;
  throng_motion_def motion;
} throng_action;

THRONG_API void throng_init_action(throng_action* action, size_t size);
static inline throng_action throng_default_action(void) {
  throng_action action;
  throng_init_action(&action, sizeof action);
  return action;
}
THRONG_API void throng_init_action_for(const throng_world* world, throng_action* action, size_t size);
static inline throng_action throng_default_action_for(const throng_world* world) {
  throng_action action;
  throng_init_action_for(world, &action, sizeof action);
  return action;
}

/* Makes these calls for one character, in order. Client and server each do so just before throng_apply_moves.
 */
THRONG_API throng_status throng_apply_actions(throng_world* world, throng_character character,
                                              const throng_action* actions, size_t count,
                                              throng_error* error);

/* As throng_correct, but before each move it applies the actions that have its sequence. It passes over those
 * that name none of the moves. */
THRONG_API throng_status throng_correct_with_actions(throng_world* world, throng_character character,
                                                     const void* bytes, size_t size, throng_saved_move* moves,
                                                     size_t count, const throng_action* actions,
                                                     size_t action_count, throng_error* error);

#ifdef __cplusplus
}
#endif

#endif
