// Bullet is the host, and owns the crates. Each has one character pushing it and another riding on top.
// Poses go from Bullet to Throng, and impulses come back.
#include <btBulletDynamicsCommon.h>

#include <array>
#include <cstdio>
#include <deque>
#include <vector>

#include "check.h"

namespace {

// Bullet's samples are in metres, right-handed with Y up.
constexpr throng_space kSpace = THRONG_SPACE_GLTF;
constexpr double kTick = 1.0 / 60;

throng_source from(const btScalar* numbers) { return throng::source(numbers, 0, kSpace); }

template <class Number>
btVector3 to_bullet(const Number* native) {
  btVector3 vector(0, 0, 0);
  check(throng::convert(THRONG_QUANTITY_VECTOR, throng::source(native, 0),
                        throng::target(&vector.m_floats[0], 0, kSpace), 1));
  return vector;
}

throng_pose pose_of(const btRigidBody& body) {
  throng_pose pose{};
  const btQuaternion rotation = body.getOrientation();
  check(throng::convert(THRONG_QUANTITY_VECTOR, from(body.getCenterOfMassPosition()),
                        throng::target(pose.position, 0), 1));
  check(throng::convert(THRONG_QUANTITY_ROTATION, from(rotation), throng::target(pose.rotation, 0), 1));
  return pose;
}

class Yard {
 public:
  Yard() {
    physics_.setGravity({0, -9.8F, 0});
    check(world.create());
  }

  // In both engines. With no mass, it is fixed.
  const btRigidBody& add_box(const btVector3& half_size, const btVector3& centre, btScalar mass) {
    btBoxShape& shape = shapes_.emplace_back(half_size);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
    shape.calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin(centre);
    btRigidBody& rigid = rigids_.emplace_back(info);
    physics_.addRigidBody(&rigid);

    std::array<double, 3> corner{};
    check(throng::convert(THRONG_QUANTITY_VECTOR, from(half_size), throng::target(corner.data(), 0), 1));
    throng_body_def def = throng_default_body_def();
    check(world.add_box(corner, {-corner[0], -corner[1], -corner[2]}, def.shape));
    def.pose = pose_of(rigid);
    def.moving = def.pushable = mass > 0;
    def.material = static_cast<std::uint32_t>(crates_.size());  // events give it back
    throng_body body{};
    check(world.add_body(def, &body));
    if (def.moving) {
      crates_.push_back(&rigid);
      bodies_.push_back(body);
    }
    return rigid;
  }

  void step() {
    physics_.stepSimulation(static_cast<btScalar>(kTick), 0);
    poses_.clear();
    for (const btRigidBody* crate : crates_) poses_.push_back(pose_of(*crate));
    check(world.move_bodies(bodies_, poses_));
    check(world.step(kTick));

    std::span<const throng_event> events;
    check(world.get_events(events));
    for (const throng_event& event : events) {
      const btVector3 impulse = to_bullet(event.impulse);
      if (impulse.isZero()) continue;
      btRigidBody& crate = *crates_[event.material];
      crate.activate();
      crate.applyImpulse(impulse, to_bullet(event.point) - crate.getCenterOfMassPosition());
    }
  }

  throng::World world;

 private:
  // Bullet's world points to these, so they come before it.
  std::deque<btBoxShape> shapes_;
  std::deque<btRigidBody> rigids_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld physics_{&dispatcher_, &broad_phase_, &solver_, &configuration_};

  // Side by side.
  std::vector<btRigidBody*> crates_;
  std::vector<throng_body> bodies_;
  std::vector<throng_pose> poses_;
};

}  // namespace

int main() {
  constexpr std::size_t kCrates = 3;
  Yard yard;
  yard.add_box({50, 1, 50}, {0, -1, 0}, 0);
  throng_profile_def def = throng_default_profile_def();
  def.walk_speed = 150;
  def.push_force = 150'000;                                       // kg cm/s^2, which is 1,500 N
  def.push_impulse = def.push_force * static_cast<float>(kTick);  // the same on a crate at rest
  throng_profile profile{};
  check(yard.world.add_profile(def, profile));

  std::array<const btRigidBody*, kCrates> crates{};
  std::array<throng_character, kCrates> pushers{};
  std::array<throng_character, kCrates> riders{};
  for (std::size_t i = 0; i < kCrates; ++i) {
    const auto lane = static_cast<btScalar>(i);
    crates[i] = &yard.add_box({1, 0.4F, 1}, {6 * lane, 0.4F, 0}, 100 + 100 * lane);
    check(yard.world.add_characters(profile, from(btVector3(6 * lane, 0.02F, -2)), {&pushers[i], 1}));
    check(yard.world.add_characters(profile, from(btVector3(6 * lane, 0.82F, 0)), {&riders[i], 1}));
  }
  for (int tick = 0; tick < 240; ++tick) {
    check(yard.world.write(THRONG_MOVE_INPUT, pushers, from(btVector3(0, 0, 1))));
    yard.step();
  }

  bool all_rode = true;
  for (std::size_t i = 0; i < kCrates; ++i) {
    btVector3 feet(0, 0, 0);
    check(yard.world.read(THRONG_POSITION, {&riders[i], 1}, throng::target(&feet.m_floats[0], 0, kSpace)));
    const btScalar pushed = crates[i]->getCenterOfMassPosition().z();
    const btScalar slip = crates[i]->getWorldTransform().invXform(feet).distance({0, 0.42F, 0});
    std::printf("%.0f kg: pushed %.2f m, and its rider is %.3f m from where it stood\n", crates[i]->getMass(),
                pushed, slip);
    all_rode = all_rode && pushed > 1 && slip < 0.05F;
  }
  return all_rode ? 0 : 1;
}
