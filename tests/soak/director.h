// Gives characters random commands, of every kind that the API has.
#pragma once

#include "tests/soak/cast.h"
#include "tests/soak/level.h"

namespace throng::soak {

class Director {
 public:
  struct Plan {
    int characters;
    bool is_plain;  // mostly walking, crouching and changing profile
    bool navigates;
  };

  // Adds the profiles, routes, emitters and characters.
  Director(Worlds& worlds, Level& level, Cast& cast, Dice& dice, const Plan& plan);

  // For the next step.
  void give_commands();

  throng_character anyone();

 private:
  throng_profile any_profile();
  Vec3d standing_place();
  void add_character();
  void add_routes();

  void steer(throng_character who);
  void give_everyday_command(throng_character who);
  void give_rare_command(throng_character who);
  void teleport(throng_character who);
  void change_mode(throng_character who);
  void shove(throng_character who);
  void start_motion(throng_character who);
  void animate(throng_character who);
  void navigate(throng_character who);
  void replace(throng_character who);
  void correct(throng_character who);
  void unsettle(throng_character who);

  Worlds& worlds_;
  Level& level_;
  Cast& cast_;
  Dice& dice_;
  Plan plan_;
  double rare_share_;
  throng_route last_route_{};
};

}  // namespace throng::soak
