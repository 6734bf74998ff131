#include "tests/soak/level.h"

#include <cmath>

namespace throng::soak {
namespace {

Vec3d random_origin(Dice& dice) {
  return dice.chance(0.4) ? dice.within(dice.spread(1e3, 0.99 * THRONG_MAX_COORDINATE)) : Vec3d{};
}

}  // namespace

Level::Level(Worlds& worlds, Dice& dice, std::vector<Piece> pieces)
    : worlds_(worlds), dice_(dice), origin_(random_origin(dice)) {
  for (Piece& piece : pieces) {
    piece.position += origin_;
    add(piece);
  }
  lasting_ = bodies_.size();
}

Level::Level(Worlds& worlds, Dice& dice, double half, bool is_plain)
    : worlds_(worlds), dice_(dice), half_(half), origin_(random_origin(dice)) {
  const auto add_at_origin = [&](Piece piece) {
    piece.position += origin_;
    add(piece);
  };
  add_at_origin(room(half));
  if (dice.chance(0.5)) {
    terrain_ = terrain(dice, half, dice.chance(0.2) ? 0 : dice.spread(1, 400));
    add_at_origin(terrain_);
  }
  for (int i = dice.whole(is_plain ? -2 : 0, 2); i > 0; --i) add_at_origin(partition(dice, half));
  lasting_ = bodies_.size();
  for (int i = dice.whole(2, is_plain ? 14 : 30); i > 0; --i) {
    const Piece piece = furniture(dice, random_place());
    add(piece, dice.chance(0.1) ? kGhostLayer : 0);
    if (dice.chance(0.1)) add(piece);
  }
  for (int i = dice.whole(is_plain ? -6 : -3, 4); i > 0; --i) add(machine(dice, random_place()));
  for (int i = dice.whole(is_plain ? -8 : -1, 3); i > 0; --i) {
    const throng_volume_def def = random_volume();
    worlds_.call(throng_add_volume, &def, &volumes_.emplace_back());
  }
}

Vec3d Level::random_place() {
  Vec3d place = flat(dice_.within(half_ - 5));
  if (terrain_.columns > 0) {
    const Vec3d square = (place - terrain_.position) * (1 / terrain_.spacing);
    place.z = terrain_.heights[static_cast<std::size_t>(std::round(square.y) * terrain_.columns +
                                                        std::round(square.x))];
  }
  return place + origin_;
}

throng_shape Level::shape_of(const Piece& piece) {
  throng_shape shape{};
  if (piece.columns > 0 && dice_.chance(0.6)) {
    throng_heightfield_def def = throng_default_heightfield_def();
    def.columns = def.rows = piece.columns;
    def.spacing[0] = def.spacing[1] = piece.spacing;
    def.heights = source(piece.heights.data(), sizeof(double));
    def.holes = piece.holes.data();
    worlds_.call(throng_add_heightfield, &def, &shape);
  } else {
    throng_mesh_def def = throng_default_mesh_def();
    def.vertices = source(&piece.triangles[0][0].x, sizeof(Vec3d));
    def.triangle_count = piece.triangles.size();
    def.vertex_count = 3 * def.triangle_count;
    worlds_.call(throng_add_mesh, &def, &shape);
  }
  return shape;
}

void Level::add(const Piece& piece, std::uint32_t layer) {
  Body& body = bodies_.emplace_back(Body{piece, {}});
  throng_body_def def = throng_default_body_def();
  def.shape = shape_of(piece);
  def.pose = body.piece.pose_at(clock_);
  assign(def.scale, piece.scale);
  def.layer = layer;
  def.moving = piece.is_moving;
  def.allows_step_up = dice_.chance(0.9);
  def.pushable = dice_.chance(0.3);
  worlds_.call(throng_add_body, &def, &body.handle);
  worlds_.call(throng_release_shape, def.shape);

  std::vector<Triangle> scaled = piece.triangles;
  for (Triangle& triangle : scaled) {
    for (Vec3d& corner : triangle) corner = times(corner, piece.scale);
  }
  obstacles_.push_back({Solid(std::move(scaled)), def.pose, def.pose, layer, piece.is_sealed, piece.is_moving,
                        def.allows_step_up, piece.ends_outside_room});
}

throng_volume_def Level::random_volume() {
  throng_volume_def def = throng_default_volume_def();
  const Vec3d half{dice_.spread(50, 600), dice_.spread(50, 600), dice_.spread(50, 400)};
  assign(def.corner, -half);
  assign(def.opposite, half);
  assign(def.position, random_place());
  def.yaw = static_cast<float>(dice_.between(-180, 180));
  def.priority = dice_.whole(0, 2);
  def.water = dice_.chance(0.7);
  def.sets_gravity = dice_.chance(0.3);
  def.gravity_z = static_cast<float>(dice_.between(-3000, 500));
  return def;
}

void Level::change_near(const Vec3d& place) {
  ++changes_;
  const Vec3d spot = place + flat(dice_.within(250));
  const int kind = bodies_.size() == lasting_ ? 0 : dice_.whole(0, volumes_.empty() ? 2 : 3);
  const int chosen = dice_.whole(static_cast<int>(lasting_), static_cast<int>(bodies_.size()) - 1);
  if (kind == 0) {
    add(dice_.chance(0.05) ? machine(dice_, spot) : furniture(dice_, spot));
  } else if (kind == 1) {
    worlds_.call(throng_remove_body, bodies_.begin()[chosen].handle);
    bodies_.erase(bodies_.begin() + chosen);
    obstacles_.erase(obstacles_.begin() + chosen);
  } else if (kind == 2) {
    Body& body = bodies_.begin()[chosen];
    Obstacle& obstacle = obstacles_.begin()[chosen];
    body.piece.position =
        dice_.chance(0.5) ? spot : body.piece.position + dice_.within(dice_.spread(0.01, 30));
    obstacle.pose = obstacle.last_pose = body.piece.pose_at(clock_);
    worlds_.call(throng_place_body, body.handle, &obstacle.pose);
  } else {
    const throng_volume_def def = random_volume();
    worlds_.call(throng_change_volume, volumes_.back(), &def);
  }
}

void Level::advance(double seconds) {
  clock_ += seconds;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    Obstacle& obstacle = obstacles_[i];
    if (!obstacle.is_moving) continue;
    obstacle.last_pose = obstacle.pose;
    obstacle.pose = bodies_[i].piece.pose_at(clock_);
    worlds_.call(throng_move_bodies, &bodies_[i].handle, &obstacle.pose, std::size_t{1});
  }
}

void Level::rewind(double clock) {
  clock_ = clock;
  for (std::size_t i = 0; i < bodies_.size(); ++i)
    obstacles_[i].pose = obstacles_[i].last_pose = bodies_[i].piece.pose_at(clock_);
}

}  // namespace throng::soak
