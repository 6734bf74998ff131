// Bullet works in metres, and places a capsule by its middle.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cmath>
#include <deque>

#include "bench/peer_crowd.h"

namespace throng::bench {
namespace {

// In metres. The default lets a sweep end 4 cm inside the level.
constexpr float kAllowedPenetration = 1e-4F;

btVector3 in_metres(const Vec3f& v) { return btVector3(v.x, v.y, v.z) / kMetre; }

struct Character {
  explicit Character(const throng_profile_def& profile)
      : capsule(profile.radius / kMetre, 2 * (profile.half_height - profile.radius) / kMetre),
        controller(&ghost, &capsule, profile.step_height / kMetre, {0, 0, 1}),
        middle(kUp * profile.half_height) {
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    controller.setGravity(in_metres(kUp * (profile.gravity_z * profile.gravity_scale)));
    controller.setFallSpeed(profile.terminal_speed / kMetre);
    controller.setMaxSlope(std::acos(profile.walkable_z));
  }

  btCapsuleShapeZ capsule;
  btPairCachingGhostObject ghost;
  btKinematicCharacterController controller;
  Vec3f middle;  // from the feet
};

class BulletCrowd : public PeerCrowd {
 public:
  explicit BulletCrowd(const tools::Scenario& scenario) : PeerCrowd(scenario) {
    // Each ghost is paired with the level once, so the broad phase is spared all searching.
    broad_phase_.m_deferedcollide = true;
    world_.getDispatchInfo().m_allowedCcdPenetration = kAllowedPenetration;
    add_level();
    for (const Walker& walker : walkers()) {
      Character& character = characters_.emplace_back(*walker.profile);
      character.controller.warp(in_metres(walker.feet + character.middle));
      world_.addCollisionObject(&character.ghost, btBroadphaseProxy::CharacterFilter,
                                btBroadphaseProxy::StaticFilter);
      pair_with_level(character);
    }
  }

  ~BulletCrowd() override {
    for (Character& character : characters_) part_from_level(character);
  }

 private:
  void add_level() {
    for (std::size_t i = 0; i < level().triangle_count(); ++i) {
      const auto [a, b, c] = level().triangle(i);
      triangles_.addTriangle(in_metres(narrow(a)), in_metres(narrow(b)), in_metres(narrow(c)));
    }
    const bool quantised = true;
    level_body_.setCollisionShape(&level_shape_.emplace(&triangles_, quantised));
    world_.addCollisionObject(&level_body_, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter);
  }

  void pair_with_level(Character& character) {
    character.ghost.addOverlappingObjectInternal(level_body_.getBroadphaseHandle());
  }

  // This frees the pair's contacts.
  void part_from_level(Character& character) {
    character.ghost.removeOverlappingObjectInternal(level_body_.getBroadphaseHandle(), &dispatcher_);
  }

  [[nodiscard]] bool can_steer(std::size_t id) const override {
    return characters_[id].controller.onGround();
  }

  Moved move(std::size_t id, const Vec3f& velocity, float seconds) override {
    Character& character = characters_[id];
    character.controller.setWalkDirection(in_metres(velocity * seconds));
    character.controller.updateAction(&world_, seconds);
    const btVector3& place = character.ghost.getWorldTransform().getOrigin();
    return {Vec3f{place.x(), place.y(), place.z()} * kMetre - character.middle,
            character.controller.onGround()};
  }

  // A reset empties the ghost's pairs.
  void teleport(std::size_t id, const Vec3f& feet) override {
    Character& character = characters_[id];
    part_from_level(character);
    character.controller.reset(&world_);
    character.controller.warp(in_metres(feet + character.middle));
    pair_with_level(character);
  }

  // The world goes first, while all that it points to is still there.
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btTriangleMesh triangles_;
  std::optional<btBvhTriangleMeshShape> level_shape_;
  btCollisionObject level_body_;
  std::deque<Character> characters_;
  btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

}  // namespace

std::optional<Peer> bullet_peer() {
  return Peer{
      peer_rung<BulletCrowd>("Bullet"),
      "Version " + std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100) +
          ". `btKinematicCharacterController::updateAction`, called directly, on one mesh with a quantised "
          "tree. Each ghost object is paired with the level alone, so the broad phase never searches."};
}

}  // namespace throng::bench
