#include "engine/snapshot/record.h"

#include <algorithm>

#include "engine/store/seat.h"

namespace throng::engine {
namespace {

// Which optional parts follow the core.
enum Part : std::uint8_t { kRide = 1, kExtras = 2, kSteering = 4 };

template <class Archive, class T>
THRONG_INLINE void transfer_vector(Archive& archive, Column3<T>& column, std::size_t lane) {
  archive(column.x[lane], column.y[lane], column.z[lane]);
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
  archive(b.floor[i], b.volume[i].index, b.volume[i].generation);
}

template <class Archive>
THRONG_INLINE void transfer_parts(Archive& archive, Seat seat, std::uint8_t parts) {
  const auto transfer_column = [&](auto& column) { archive(column[seat.lane]); };
  if ((parts & kRide) != 0) archive(seat[&Block::ride]);
  if ((parts & kExtras) != 0) archive(*seat[&Block::extras]);
  if ((parts & kSteering) != 0) archive(seat.steering());
  if (seat[&Block::has_foot_ik] != 0) FootTable::for_each_state_column(transfer_column, *seat.block->feet_ik);
  if (seat[&Block::has_locomotion] != 0)
    LocomotionTable::for_each_state_column(transfer_column, *seat.block->locomotion);
}

std::uint8_t parts_of(Seat seat) {
  const Ride none{};
  const bool rides = Ride::members(seat[&Block::ride]) != Ride::members(none);
  const bool has_extras =
      seat.block->may_have_extras && seat[&Block::extras] && *seat[&Block::extras] != Extras{};
  const bool is_steered = seat.block->steering && seat.steering() != Steering{};
  return static_cast<std::uint8_t>((rides ? kRide : 0) | (has_extras ? kExtras : 0) |
                                   (is_steered ? kSteering : 0));
}

template <class Archive>
THRONG_INLINE void put_record(Archive& archive, Seat seat) {
  const std::uint8_t parts = parts_of(seat);
  archive(seat[&Block::profile]->number, parts);
  transfer_core(archive, *seat.block, seat.lane);
  transfer_parts(archive, seat, parts);
}

// A checksum says nothing of bytes that were made to pass it, so whatever is used as an index or a divisor is
// checked.
bool is_sound(const World& world, Seat seat) {
  const auto is_body = [&](std::uint32_t id) {
    return !collision::is_moving_body(id) || id < world.surroundings().moving().end_id();
  };
  const auto is_base = [&](std::uint32_t id) {
    return id == 0 || (collision::is_moving_body(id) && is_body(id));
  };
  const Profile& profile = *seat[&Block::profile];
  const Floor& floor = seat[&Block::floor];
  const Ride& ride = seat[&Block::ride];
  const bool stands = floor.normal.z > 0.01F && length_squared(floor.normal) < 1.01F;
  return static_cast<std::size_t>(seat[&Block::mode]) < kModeCount &&
         seat[&Block::placement] <= Placement::kPinned && seat[&Block::crouched] <= 1 &&
         std::max(seat[&Block::gait], seat[&Block::gait_wanted]) < kGaitCount &&
         seat[&Block::half_height] >= profile.radius &&
         seat[&Block::half_height] <= profile.def.half_height &&
         largest_of(magnitudes(seat[&Block::velocity])) <= 4 * THRONG_MAX_SPEED &&
         (seat[&Block::mode] != Mode::kWalking || stands) &&
         (seat[&Block::mode] != Mode::kNavWalking || seat.block->steering) && is_body(floor.body) &&
         is_base(ride.base) && is_base(ride.crusher) && ride.sees < collision::kFirstMovingBody &&
         (!seat.block->steering || seat.steering().route <= world.navigator().route_count());
}

bool is_sound(const Extras& extras) {
  return extras.motions.size() <= THRONG_MAX_MOTIONS &&
         std::ranges::all_of(extras.motions, [](const Motion& motion) {
           return motion.curve_keys <= THRONG_MAX_CURVE_KEYS && motion.radius > 0 &&
                  (motion.duration > 0 || !motion.follows_path());
         });
}

}  // namespace

std::size_t record_size(Seat seat) {
  Sizer sizer;
  put_record(sizer, seat);
  return sizer.bytes;
}

void write_record(Writer& writer, Seat seat) {
  Writer local = writer;
  put_record(local, seat);
  writer = local;
}

void read_record(Reader& shared_reader, const World& world, Seat seat) {
  Reader reader = shared_reader;
  std::uint32_t number = 0;
  std::uint8_t parts = 0;
  reader(number, parts);
  const Profile* profile = world.find_profile(number);
  Reader::require(profile != nullptr && ((parts & kSteering) == 0 || seat.block->steering));
  seat[&Block::asker] = {};
  seat[&Block::crouched] = 0;
  set_profile(seat, *profile);
  seat[&Block::ride] = {};
  seat[&Block::extras].reset();
  if (seat.block->steering) seat.steering() = {};
  if ((parts & kExtras) != 0) extras_of(seat);

  transfer_core(reader, *seat.block, seat.lane);
  transfer_parts(reader, seat, parts);
  seat[&Block::asker].filter.bodies = seat[&Block::ride].sees;
  Reader::require(is_sound(world, seat) && ((parts & kExtras) == 0 || is_sound(*seat[&Block::extras])));
  shared_reader = reader;
}

}  // namespace throng::engine
