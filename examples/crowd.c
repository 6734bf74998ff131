/* Ten thousand characters in a host's own loop, structs, axes and units. docs/game-loop.md walks through it.
 */
#include <stdio.h>
#include <throng/throng.h>

enum { kAcross = 100, kCount = kAcross * kAcross };

typedef struct Agent {
  float position[3], rotation[4], input[3];
} Agent;

static throng_source from(const float* first) {
  return (throng_source){.data = first, .stride = sizeof(Agent), .type = THRONG_FLOAT};
}

static throng_target into(float* first) {
  return (throng_target){.data = first, .stride = sizeof(Agent), .type = THRONG_FLOAT};
}

static Agent agents[kCount];
static throng_character handles[kCount];
static throng_world* world;
static throng_error error;

static bool create_world(void) {
  throng_world_def def = throng_default_world_def();
  def.space = THRONG_SPACE_UNITY; /* metres, with Y up */
  return !throng_create_world(&def, &world, &error);
}

static bool build_level(void) {
  const float vertices[][3] = {{-200, 0, -200}, {200, 0, -200}, {200, 0, 200}, {-200, 0, 200}};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  throng_mesh_def mesh = throng_default_mesh_def();
  mesh.vertices = (throng_source){.data = vertices, .stride = sizeof vertices[0], .type = THRONG_FLOAT};
  mesh.vertex_count = 4;
  mesh.indices = indices;
  mesh.triangle_count = 2;
  throng_body_def body = throng_default_body_def();
  return !throng_add_mesh(world, &mesh, &body.shape, &error) && !throng_add_body(world, &body, NULL, &error);
}

static bool add_crowd(void) {
  throng_profile_def def = throng_default_profile_def_for(world);
  def.walk_speed = 1.5F;
  def.face_movement = true;
  throng_profile profile;
  return !throng_add_profile(world, &def, &profile, &error) &&
         !throng_add_characters(world, profile, from(agents[0].position), kCount, handles, &error);
}

static bool run_frame(double seconds) {
  return !throng_write(world, THRONG_MOVE_INPUT, handles, kCount, from(agents[0].input), &error) &&
         !throng_step(world, seconds, &error) &&
         !throng_read(world, THRONG_POSITION, handles, kCount, into(agents[0].position), &error) &&
         !throng_read(world, THRONG_ROTATION, handles, kCount, into(agents[0].rotation), &error);
}

int main(void) {
  for (int i = 0; i < kCount; ++i) {
    const int row = i / kAcross;
    agents[i] = (Agent){.position = {(float)(i % kAcross), 0.02F, (float)row}, .input = {0, 0, 1}};
  }
  bool works = create_world() && build_level() && add_crowd();
  for (int frame = 0; frame < 60 && works; ++frame) works = run_frame(1.0 / 60);
  throng_destroy_world(world);
  if (!works) {
    fprintf(stderr, "%s\n", error.reason);
    return 1;
  }
  int advanced = 0;
  for (int i = 0; i < kCount; ++i) {
    const int row = i / kAcross;
    advanced += agents[i].position[2] > (float)row + 1;
  }
  printf("%d characters walked over a metre along Z\n", advanced);
  return 0;
}
