/* A character walks across a floor for one second. */
#include <stdio.h>
#include <throng/throng.h>

int main(void) {
  const double floor[2][3] = {{-1000, -1000, -10}, {1000, 1000, 0}};
  const float start[] = {0, 0, 2};
  const float forward[] = {1, 0, 0};
  const throng_world_def world_def = throng_default_world_def();
  const throng_profile_def profile_def = throng_default_profile_def();
  throng_body_def level = throng_default_body_def();

  throng_error error;
  throng_world* world = NULL;
  throng_profile profile;
  throng_character hero;
  float feet[3] = {0};
  bool failed =
      throng_create_world(&world_def, &world, &error) ||
      throng_add_box(world, floor[0], floor[1], &level.shape, &error) ||
      throng_add_body(world, &level, NULL, &error) ||
      throng_add_profile(world, &profile_def, &profile, &error) ||
      throng_add_characters(world, profile, (throng_source){start, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE}, 1,
                            &hero, &error);
  for (int tick = 0; tick < 60 && !failed; ++tick) {
    failed = throng_write(world, THRONG_MOVE_INPUT, &hero, 1,
                          (throng_source){forward, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE}, &error) ||
             throng_step(world, 1.0 / 60, &error) ||
             throng_read(world, THRONG_POSITION, &hero, 1,
                         (throng_target){feet, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE}, &error);
  }
  printf("%s %.0f cm\n", failed ? error.reason : "walked", feet[0]);
  throng_destroy_world(world);
  return failed;
}
