/* A character walks across a floor for one second. */
#include <stdio.h>
#include <throng/throng.h>

int main(void) {
  float feet[] = {0, 0, 2};
  const throng_source start = {feet, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE};
  const throng_target result = {feet, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE};
  const throng_source forward = {(float[]){1, 0, 0}, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE};
  const throng_world_def world_def = throng_default_world_def();
  const throng_profile_def profile_def = throng_default_profile_def();
  throng_body_def floor = throng_default_body_def();
  throng_error error;
  throng_world* world;
  throng_profile profile;
  throng_character hero;
  bool failed =
      throng_create_world(&world_def, &world, &error) ||
      throng_add_box(world, (double[]){-999, -999, -9}, (double[]){999, 999, 0}, &floor.shape, &error) ||
      throng_add_body(world, &floor, NULL, &error) ||
      throng_add_profile(world, &profile_def, &profile, &error) ||
      throng_add_characters(world, profile, start, 1, &hero, &error);
  for (int tick = 0; tick < 60 && !failed; ++tick)
    failed = throng_write(world, THRONG_MOVE_INPUT, &hero, 1, forward, &error) ||
             throng_step(world, 1.0 / 60, &error) ||
             throng_read(world, THRONG_POSITION, &hero, 1, result, &error);
  printf("%s %.0f cm\n", failed ? error.reason : "walked", feet[0]);
  throng_destroy_world(world);
  return failed;
}
