// Reading and writing one field of many characters.
#include <algorithm>

#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "simd/angles.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr double kMaxInput = 1e6;
constexpr double kMaxAngle = 1e9;

class Reader {
 public:
  Reader(const World& world, Handles handles, const throng_target& values)
      : store_(world.characters()), handles_(handles), values_(values) {}

  // `get(block, lane)` returns an array of numbers.
  template <class Get>
  void each(Get get) const {
    fill_elements(values_, handles_.size(), "values", [&](std::size_t i) {
      const Seat seat = store_.seat_of(handles_[i]);
      return get(*seat.block, seat.lane);
    });
  }
  template <class T>
  void column(Column3<T> Block::*member) const {
    each([=](const Block& block, std::size_t lane) { return numbers_of((block.*member)[lane]); });
  }
  template <class T>
  void column(Column<T> Block::*member) const {
    using Number = std::conditional_t<std::is_enum_v<T>, std::uint8_t, T>;
    each([=](const Block& block, std::size_t lane) {
      return std::array{static_cast<Number>((block.*member)[lane])};
    });
  }

 private:
  const Characters& store_;
  Handles handles_;
  const throng_target& values_;
};

class Writer {
 public:
  Writer(World& world, Handles handles, const throng_source& values)
      : world_(world), handles_(handles), values_(values) {}

  // Checks every value against `most`, and only then calls `set(block, lane, numbers)` for each.
  template <std::size_t kWidth, class Set>
  void each(double most, Set set) const {
    check_elements<kWidth>(values_, handles_.size(), "values", most);
    for_each_element<kWidth>(values_, handles_.size(), "values",
                             [&](std::size_t i, const Numbers<kWidth>& numbers) {
                               const Seat seat = world_.characters().seat_of(handles_[i]);
                               set(*seat.block, seat.lane, numbers);
                             });
  }

  void angle(Column<float> Block::*member) const {
    each<1>(kMaxAngle, [=](Block& block, std::size_t lane, const Numbers<1>& degrees) {
      (block.*member)[lane] = wrap_degrees(static_cast<float>(wrap_degrees(degrees[0])));
    });
  }

  void request(Request kind) const {
    each<3>(THRONG_MAX_SPEED, [=](Block& block, std::size_t lane, const Numbers<3>& xyz) {
      block.request.set(lane, narrow(vector_of(xyz)));
      block.request_kind[lane] = kind;
    });
  }

  void teleport() const {
    std::vector<Seat> seats;
    seats.reserve(handles_.size());
    each<3>(THRONG_MAX_COORDINATE, [&](Block& block, std::size_t lane, const Numbers<3>& xyz) {
      block.feet.set(lane, vector_of(xyz));
      block.placement[lane] = Placement::kArrived;
      seats.push_back({&block, lane});
    });
    const auto slot_of = [](const Seat& seat) { return seat.block->slot[seat.lane]; };
    std::sort(seats.begin(), seats.end(),
              [&](const Seat& a, const Seat& b) { return slot_of(a) < slot_of(b); });
    const auto same = [&](const Seat& a, const Seat& b) { return slot_of(a) == slot_of(b); };
    seats.erase(std::unique(seats.begin(), seats.end(), same), seats.end());
    world_.receive(seats);
  }

 private:
  World& world_;
  Handles handles_;
  const throng_source& values_;
};

void read_field(const Reader& read, std::uint32_t field) {
  switch (field) {
    case THRONG_POSITION: return read.column(&Block::feet);
    case THRONG_VELOCITY: return read.column(&Block::velocity);
    case THRONG_YAW: return read.column(&Block::yaw);
    case THRONG_MODE: return read.column(&Block::mode);
    case THRONG_ACCELERATION: return read.column(&Block::acceleration);
    case THRONG_JUMP: return read.column(&Block::jump_down);
    case THRONG_CONTROL_YAW: return read.column(&Block::control_yaw);
    case THRONG_FLOOR_NORMAL:
      return read.each(
          [](const Block& block, std::size_t lane) { return numbers_of(block.floor[lane].normal); });
    case THRONG_STUCK:
      return read.each([](const Block& block, std::size_t lane) {
        return std::array{block.placement[lane] == Placement::kStuck};
      });
    default: throw Refusal("field " + std::to_string(field) + " cannot be read");
  }
}

void write_field(const Writer& write, std::uint32_t field) {
  switch (field) {
    case THRONG_POSITION: return write.teleport();
    case THRONG_YAW: return write.angle(&Block::yaw);
    case THRONG_CONTROL_YAW: return write.angle(&Block::control_yaw);
    case THRONG_REQUEST_VELOCITY: return write.request(Request::kVelocity);
    case THRONG_REQUEST_FULL_SPEED: return write.request(Request::kFullSpeed);
    case THRONG_VELOCITY:
      return write.each<3>(THRONG_MAX_SPEED, [](Block& block, std::size_t lane, const Numbers<3>& xyz) {
        block.velocity.set(lane, narrow(vector_of(xyz)));
      });
    case THRONG_MOVE_INPUT:
      return write.each<3>(kMaxInput, [](Block& block, std::size_t lane, const Numbers<3>& xyz) {
        block.input.set(lane, block.input[lane] + narrow(vector_of(xyz)));
      });
    case THRONG_JUMP:
      return write.each<1>(UINT32_MAX, [](Block& block, std::size_t lane, const Numbers<1>& down) {
        block.jump_down[lane] = down[0] != 0 ? 1 : 0;
      });
    default: throw Refusal("field " + std::to_string(field) + " cannot be written");
  }
}

}  // namespace

throng_status throng_read(const throng_world* world, throng_field field, const throng_character* characters,
                          size_t count, throng_target values, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    read_field(Reader(*world, handles, values), number_of(field));
  });
}

throng_status throng_write(throng_world* world, throng_field field, const throng_character* characters,
                           size_t count, throng_source values, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    write_field(Writer(*world, handles, values), number_of(field));
  });
}
