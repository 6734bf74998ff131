/* A host outside the checkout. A thousand characters run at a wall, which must stop them all. */
#include <stdio.h>
#include <throng/throng.h>

enum { COUNT = 1000, APART = 100, WALL = 300 };

static throng_status add_box(throng_world* world, const double corners[2][3], throng_error* error) {
  throng_body_def body = throng_default_body_def();
  const throng_status status = throng_add_box(world, corners[0], corners[1], &body.shape, error);
  return status ? status : throng_add_body(world, &body, NULL, error);
}

int main(void) {
  static float feet[COUNT][3];
  static throng_character crowd[COUNT];
  const double ground[2][3] = {{-500, -500, -10}, {500, APART * COUNT, 0}};
  const double wall[2][3] = {{WALL, -500, 0}, {WALL + 10, APART * COUNT, 300}};
  const float forward[] = {1, 0, 0};
  const throng_source input = {.data = forward, .stride = 0, .type = THRONG_FLOAT};
  const throng_source places = {.data = feet, .stride = sizeof *feet, .type = THRONG_FLOAT};
  const throng_target poses = {.data = feet, .stride = sizeof *feet, .type = THRONG_FLOAT};
  const throng_world_def world_def = throng_default_world_def();
  const throng_profile_def walker = throng_default_profile_def();
  for (int i = 0; i < COUNT; ++i) feet[i][1] = (float)(APART * i);

  throng_error error;
  throng_world* world = NULL;
  throng_profile profile;
  bool failed = throng_create_world(&world_def, &world, &error) || add_box(world, ground, &error) ||
                add_box(world, wall, &error) || throng_add_profile(world, &walker, &profile, &error) ||
                throng_add_characters(world, profile, places, COUNT, crowd, &error);
  for (int tick = 0; tick < 120 && !failed; ++tick) {
    failed = throng_write(world, THRONG_MOVE_INPUT, crowd, COUNT, input, &error) ||
             throng_step(world, 1.0 / 60, &error);
  }
  failed = failed || throng_read(world, THRONG_POSITION, crowd, COUNT, poses, &error);
  throng_destroy_world(world);
  if (failed) {
    fprintf(stderr, "%s\n", error.reason);
    return 1;
  }

  int stopped = 0;
  for (int i = 0; i < COUNT; ++i) {
    const float gap = WALL - walker.radius - feet[i][0];
    stopped += gap > -0.01F && gap < 1;
  }
  printf("Throng %s: %d of %d stand at the wall\n", throng_version(), stopped, COUNT);
  return stopped != COUNT;
}
