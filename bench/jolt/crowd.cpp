// Jolt works in metres.

// Jolt.h must come first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>

#include "bench/peer_crowd.h"
#include "tools/messages.h"

namespace throng::bench {
namespace {

constexpr unsigned kTrianglesPerLeaf = 4;
constexpr unsigned kTicksPerRebuild = 10;
constexpr unsigned kScratchBytes = 16U << 20;

JPH::Vec3 in_metres(const Vec3f& v) { return JPH::Vec3(v.x, v.y, v.z) / kMetre; }
Vec3f in_centimetres(JPH::Vec3Arg v) { return Vec3f{v.GetX(), v.GetY(), v.GetZ()} * kMetre; }

// Jolt's global set-up, which all its crowds share.
class Library {
 public:
  Library() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = &factory_.emplace();
    JPH::RegisterTypes();
  }
  ~Library() {
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
  }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

 private:
  std::optional<JPH::Factory> factory_;
};

class JoltCrowd : public PeerCrowd {
 public:
  explicit JoltCrowd(const tools::Scenario& scenario) : PeerCrowd(scenario) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    layers_.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
    physics_.Init(static_cast<unsigned>(walkers().size() + 1), 0, 1, 1, layers_, broad_phase_filter_,
                  pair_filter_);
    add_level();
    for (const tools::Group& group : scenario.groups)
      add_group(scenario.profiles[group.profile], group.count);
  }

 private:
  void add_level() {
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < level().triangle_count(); ++i) {
      const auto [a, b, c] = level().triangle(i);
      triangles.emplace_back(in_metres(narrow(a)), in_metres(narrow(b)), in_metres(narrow(c)));
    }
    JPH::MeshShapeSettings mesh(triangles);
    mesh.mMaxTrianglesPerLeaf = kTrianglesPerLeaf;
    const JPH::ShapeSettings::ShapeResult shape = mesh.Create();
    if (shape.HasError()) throw tools::BadInput("Jolt", std::string(shape.GetError()));
    physics_.GetBodyInterface().CreateAndAddBody(
        {shape.Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
    physics_.OptimizeBroadPhase();
  }

  // The settings of Jolt's own character sample, which are its defaults but for these.
  void add_group(const throng_profile_def& profile, std::size_t count) {
    JPH::CharacterVirtualSettings settings;
    settings.mUp = JPH::Vec3::sAxisZ();
    settings.mMaxSlopeAngle = std::acos(profile.walkable_z);
    settings.mSupportingVolume = JPH::Plane(settings.mUp, -profile.radius / kMetre);
    settings.mShape = new JPH::RotatedTranslatedShape(
        settings.mUp * (profile.half_height / kMetre), JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), settings.mUp),
        new JPH::CapsuleShape((profile.half_height - profile.radius) / kMetre, profile.radius / kMetre));
    if (profile.collide_characters) {
      settings.mInnerBodyShape = settings.mShape;
      settings.mInnerBodyLayer = 1;
      has_inner_bodies_ = true;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const JPH::Vec3 place = in_metres(walkers()[characters_.size()].feet);
      characters_.emplace_back(
          new JPH::CharacterVirtual(&settings, place, JPH::Quat::sIdentity(), &physics_));
    }
  }

  // A game's physics step would keep the tree of inner bodies in shape.
  void begin_tick(std::uint64_t tick) override {
    if (has_inner_bodies_ && tick % kTicksPerRebuild == 0) physics_.OptimizeBroadPhase();
  }

  [[nodiscard]] bool can_steer(std::size_t id) const override {
    return characters_[id]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
  }

  Moved move(std::size_t id, const Vec3f& velocity, float seconds) override {
    JPH::CharacterVirtual& character = *characters_[id];
    const throng_profile_def& profile = *walkers()[id].profile;
    const float gravity = profile.gravity_z * profile.gravity_scale;
    const float rising =
        (can_steer(id) ? 0 : character.GetLinearVelocity().GetZ() * kMetre) + gravity * seconds;
    character.SetLinearVelocity(in_metres(velocity + kUp * max(rising, -profile.terminal_speed)));

    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = character.GetUp() * settings.mStickToFloorStepDown.GetY();
    settings.mWalkStairsStepUp = character.GetUp() * (profile.step_height / kMetre);
    character.ExtendedUpdate(seconds, in_metres(kUp * gravity), settings, {}, {}, {}, {}, scratch_);
    return {in_centimetres(character.GetPosition()), character.IsSupported()};
  }

  void teleport(std::size_t id, const Vec3f& feet) override {
    characters_[id]->SetPosition(in_metres(feet));
    characters_[id]->SetLinearVelocity(JPH::Vec3::sZero());
  }

  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::PhysicsSystem physics_;
  JPH::TempAllocatorImpl scratch_{kScratchBytes};
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
  bool has_inner_bodies_ = false;
};

}  // namespace

std::optional<Peer> jolt_peer() {
  static const Library library;
  return Peer{
      peer_rung<JoltCrowd>("Jolt"),
      "Version " + std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR) +
          ". `CharacterVirtual::ExtendedUpdate` with the settings of Jolt's character sample, on one "
          "mesh with " +
          std::to_string(kTrianglesPerLeaf) +
          " triangles a leaf. Characters that collide have inner bodies, whose tree is rebuilt every " +
          std::to_string(kTicksPerRebuild) + " ticks."};
}

}  // namespace throng::bench
