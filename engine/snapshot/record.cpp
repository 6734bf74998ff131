#include "engine/snapshot/record.h"

#include "engine/state/character.h"

namespace throng::engine {
namespace {

// Which optional parts follow the core.
enum Part : std::uint8_t { kRide = 1, kExtras = 2, kSteering = 4 };

template <class Archive, class T>
THRONG_INLINE void transfer_vector(Archive& archive, Column3<T>& column, std::size_t row) {
  archive(column.x[row], column.y[row], column.z[row]);
}

template <class Archive>
THRONG_INLINE void transfer_core(Archive& archive, Block& b, std::size_t i) {
  for (Column3<double>* column : {&b.feet, &b.previous_feet}) transfer_vector(archive, *column, i);
  for (Column3<float>* column : {&b.velocity, &b.acceleration, &b.input, &b.request})
    transfer_vector(archive, *column, i);
  archive(b.yaw[i], b.previous_yaw[i], b.control_yaw[i], b.half_height[i], b.walk_speed[i],
          b.jump_hold_left[i]);
  archive(b.mode[i], b.reported_mode[i], b.placement[i], b.reported_stuck[i], b.request_kind[i]);
  archive(b.jump_down[i], b.jump_was_down[i], b.jumps_used[i], b.crouch_down[i], b.crouched[i]);
  archive(b.gait_wanted[i], b.gait[i], b.rotation_wanted[i], b.rotation[i], b.aiming[i], b.first_person[i]);
  archive(b.floor[i], b.volume[i]);
}

template <class Archive>
THRONG_INLINE void transfer_parts(Archive& archive, CharacterRef ref, std::uint8_t parts) {
  const auto transfer_column = [&](auto& column) { archive(column[ref.row]); };
  if ((parts & kRide) != 0) archive(ref[&Block::ride]);
  if ((parts & kExtras) != 0) archive(*ref[&Block::extras]);
  if ((parts & kSteering) != 0) archive(ref.steering());
  if (ref[&Block::has_foot_ik] != 0) FootTable::for_each_state_column(transfer_column, *ref.block->feet_ik);
  if (ref[&Block::has_locomotion] != 0)
    LocomotionTable::for_each_state_column(transfer_column, *ref.block->locomotion);
}

std::uint8_t parts_of(CharacterRef ref) {
  const Ride none{};
  const bool rides = Ride::members(ref[&Block::ride]) != Ride::members(none);
  const bool has_extras =
      ref.block->may_have_extras && ref[&Block::extras] && *ref[&Block::extras] != Extras{};
  const bool is_steered = ref.block->steering && ref.steering() != Steering{};
  return static_cast<std::uint8_t>((rides ? kRide : 0) | (has_extras ? kExtras : 0) |
                                   (is_steered ? kSteering : 0));
}

template <class Archive>
THRONG_INLINE void put_record(Archive& archive, CharacterRef ref) {
  const std::uint8_t parts = parts_of(ref);
  archive(ref[&Block::profile]->number, parts);
  transfer_core(archive, *ref.block, ref.row);
  transfer_parts(archive, ref, parts);
}

}  // namespace

std::size_t record_size(CharacterRef ref) {
  Sizer sizer;
  put_record(sizer, ref);
  return sizer.bytes;
}

void write_record(Writer& writer, CharacterRef ref) {
  Writer local = writer;
  put_record(local, ref);
  writer = local;
}

void read_record(Reader& shared_reader, const World& world, CharacterRef ref) {
  Reader reader = shared_reader;
  std::uint32_t number = 0;
  std::uint8_t parts = 0;
  reader(number, parts);
  const Profile* profile = world.find_profile(number);
  Reader::require(profile != nullptr && parts <= (kRide | kExtras | kSteering) &&
                  ((parts & kSteering) == 0 || ref.block->steering));
  ref[&Block::asker] = {};
  ref[&Block::crouched] = 0;
  set_profile(ref, *profile);
  ref[&Block::ride] = {};
  ref[&Block::extras].reset();
  if (ref.block->steering) ref.steering() = {};
  if ((parts & kExtras) != 0) extras_of(ref);

  transfer_core(reader, *ref.block, ref.row);
  transfer_parts(reader, ref, parts);
  ref[&Block::asker].filter.bodies = ref[&Block::ride].sees;
  shared_reader = reader;
}

}  // namespace throng::engine
