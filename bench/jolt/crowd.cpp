// Jolt works in metres. It is given the level about its own centre, which suits its floats.
#include "bench/jolt/crowd.h"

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

#include <chrono>
#include <cmath>

#include "tools/messages.h"

namespace throng::bench {
namespace {

constexpr float kMetre = 100;  // cm
constexpr unsigned kTrianglesPerLeaf = 4;
constexpr unsigned kTicksPerRebuild = 10;
constexpr unsigned kScratchBytes = 16U << 20;

JPH::Vec3 in_metres(const Vec3f& v) { return JPH::Vec3(v.x, v.y, v.z) / kMetre; }
Vec3f in_centimetres(JPH::Vec3Arg v) { return Vec3f{v.GetX(), v.GetY(), v.GetZ()} * kMetre; }

// Jolt's global set-up, for as long as this lives.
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

// Jolt leaves acceleration to the game, so this is the movement model's for input that is full or absent.
Vec3f driven(const Vec3f& velocity, const Vec3f& input, bool grounded, const throng_profile_def& profile,
             float seconds) {
  const float speed = length(velocity);
  if (!grounded)
    return cap(velocity + input * (profile.max_accel * profile.air_control * seconds), profile.walk_speed);
  if (input == Vec3f{}) {
    return cap(
        velocity,
        max(speed - (profile.brake_factor * profile.ground_friction * speed + profile.brake_walk) * seconds,
            0.0F));
  }
  const Vec3f steered = velocity + (input * speed - velocity) * min(profile.ground_friction * seconds, 1.0F);
  return cap(steered + input * (profile.max_accel * seconds), profile.walk_speed);
}

class JoltCrowd : public Crowd {
 public:
  explicit JoltCrowd(const tools::Scenario& scenario) : scenario_(scenario) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    layers_.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
    spawn_places_ = tools::Simulation(scenario, throng_default_world_def()).spawn_places();
    physics_.Init(static_cast<unsigned>(spawn_places_.size() + 1), 0, 1, 1, layers_, broad_phase_filter_,
                  pair_filter_);
    add_level();
    poses_.positions = spawn_places_;
    poses_.modes.resize(spawn_places_.size());
    for (const tools::Group& group : scenario.groups) add_group(group);
  }

  double tick() override {
    std::vector<Vec3f> inputs;
    for (tools::Wander& wander : wanders_) {
      const std::vector<Vec3f>& more = wander.at(ticks_done_);
      inputs.insert(inputs.end(), more.begin(), more.end());
    }
    const auto start = std::chrono::steady_clock::now();
    // A game's physics step would keep the tree of inner bodies in shape.
    if (has_inner_bodies_ && ticks_done_ % kTicksPerRebuild == 0) physics_.OptimizeBroadPhase();
    for (std::size_t id = 0; id < members_.size(); ++id) move(members_[id], inputs[id]);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    ++ticks_done_;
    for (std::size_t id = 0; id < members_.size(); ++id) record_or_respawn(id);
    return taken.count();
  }

  const tools::Poses& poses() override { return poses_; }
  std::optional<std::uint64_t> state_hash() override { return std::nullopt; }

 private:
  struct Member {
    JPH::Ref<JPH::CharacterVirtual> character;
    const throng_profile_def* profile;
    Vec3f velocity;  // horizontal, as last achieved
  };

  [[nodiscard]] JPH::Vec3 local(const Vec3d& point) const { return in_metres(narrow(point - centre_)); }

  void add_level() {
    tools::Mesh level;
    for (const tools::Body& body : scenario_.level) level.add(body.placed_mesh());
    centre_ = (level.bounds().low + level.bounds().high) * 0.5;
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < level.triangle_count(); ++i) {
      const auto [a, b, c] = level.triangle(i);
      triangles.emplace_back(local(a), local(b), local(c));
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
  void add_group(const tools::Group& group) {
    if (!group.wander_seed || !group.script.empty())
      throw tools::BadInput(group.origin, "Jolt is given only wandering crowds");
    wanders_.emplace_back(*group.wander_seed, group.count);
    const throng_profile_def& profile = scenario_.profiles[group.profile];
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
    for (std::size_t i = 0; i < group.count; ++i) {
      const JPH::Vec3 place = local(spawn_places_[members_.size()]);
      members_.push_back(
          {new JPH::CharacterVirtual(&settings, place, JPH::Quat::sIdentity(), &physics_), &profile, {}});
    }
  }

  void move(Member& member, const Vec3f& input) {
    JPH::CharacterVirtual& character = *member.character;
    const throng_profile_def& profile = *member.profile;
    const auto seconds = static_cast<float>(1 / scenario_.tick_rate);
    const bool grounded = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    const float gravity = profile.gravity_z * profile.gravity_scale;
    const float rising = (grounded ? 0 : character.GetLinearVelocity().GetZ() * kMetre) + gravity * seconds;
    character.SetLinearVelocity(in_metres(driven(member.velocity, input, grounded, profile, seconds) +
                                          kUp * max(rising, -profile.terminal_speed)));

    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = character.GetUp() * settings.mStickToFloorStepDown.GetY();
    settings.mWalkStairsStepUp = character.GetUp() * (profile.step_height / kMetre);
    const JPH::Vec3 before = character.GetPosition();
    character.ExtendedUpdate(seconds, in_metres(kUp * gravity), settings, {}, {}, {}, {}, scratch_);
    member.velocity = flat(in_centimetres(character.GetPosition() - before)) * (1 / seconds);
  }

  void record_or_respawn(std::size_t id) {
    Member& member = members_[id];
    poses_.positions[id] = centre_ + widen(in_centimetres(member.character->GetPosition()));
    poses_.modes[id] = member.character->IsSupported() ? THRONG_MODE_WALKING : THRONG_MODE_FALLING;
    if (!scenario_.kill_z || poses_.positions[id].z >= *scenario_.kill_z) return;
    poses_.positions[id] = spawn_places_[id];
    member.character->SetPosition(local(spawn_places_[id]));
    member.character->SetLinearVelocity(JPH::Vec3::sZero());
    member.velocity = {};
  }

  const tools::Scenario& scenario_;
  Library library_;
  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::PhysicsSystem physics_;
  JPH::TempAllocatorImpl scratch_{kScratchBytes};
  Vec3d centre_{};
  std::vector<Vec3d> spawn_places_;
  std::vector<tools::Wander> wanders_;
  std::vector<Member> members_;
  tools::Poses poses_;
  std::uint64_t ticks_done_ = 0;
  bool has_inner_bodies_ = false;
};

}  // namespace

std::unique_ptr<Crowd> start_jolt_crowd(const tools::Scenario& scenario) {
  return std::make_unique<JoltCrowd>(scenario);
}

}  // namespace throng::bench
