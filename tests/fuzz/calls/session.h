// A world under a fuzzer's calls, and the arguments that it draws for them: mostly good, at times anything.
#pragma once

#include <cstring>
#include <memory>

#include "tests/fuzz/checks.h"
#include "tests/fuzz/choices.h"

namespace throng::fuzz {

class Session : public Choices {
 public:
  explicit Session(const Choices& choices) : Choices(choices), navigates(flag()), yard(world_def()) {
    if (navigates && flag()) yard.send_off();
  }

  // A refusal must give a reason, and change no hash.
  template <class Function, class... Arguments>
  bool call(Function function, Arguments... arguments) {
    const std::uint64_t before = yard.hash();
    const Status status = Status::of(function, arguments...);
    const throng_status code = status.code();
    check(code != THRONG_INTERNAL_ERROR && code != THRONG_OUT_OF_MEMORY && code != THRONG_INCOMPLETE,
          status.reason());
    check((code == THRONG_OK) == (status.reason()[0] == 0), "a status and its reason disagree");
    if (!status) check(yard.hash() == before, std::string("a refusal changed the world: ") + status.reason());
    return code == THRONG_OK;
  }

  throng_world* world() { return maybe(yard.get()); }
  template <class T>
  T* maybe(T* pointer) {
    return byte() == UINT8_MAX ? nullptr : pointer;
  }
  // As from C, where an enumeration or a bool may hold any number.
  template <class Enum>
  void choose(Enum& value, std::size_t count) {
    const std::uint32_t number = rarely() ? byte() * 0x01010101U : below(count);
    std::memcpy(&value, &number, sizeof value);
  }
  // For an enumeration that is passed by value, which C++ allows only so many bits.
  template <class Enum>
  Enum any(std::size_t count) {
    return static_cast<Enum>(below(count));
  }
  template <class Def>
  const Def* sized(Def& def) {
    if (rarely()) def.size = std::array<std::uint32_t, 4>{0, 3, 8, sizeof def + 8}.at(below(4));
    return maybe(&def);
  }

  // One that was issued, which may since have gone, or a forged one.
  template <class Handle>
  Handle one_of(const std::vector<Handle>& issued) {
    Handle handle = issued.empty() ? Handle{} : issued[below(issued.size())];
    if (rarely()) reinterpret_cast<std::uint8_t*>(&handle)[below(sizeof handle)] = byte();
    return handle;
  }
  std::vector<throng_character> some_characters() {
    std::vector<throng_character> some(1 + below(3));
    for (throng_character& character : some) character = one_of(characters);
    return some;
  }
  // Never more than there are, unless it is over every limit.
  std::size_t count_of(std::size_t count) { return rarely() ? (flag() ? 0 : SIZE_MAX - byte()) : count; }

  template <class T, std::size_t kCount>
  void fill(T (&numbers)[kCount], double first, double last) {
    for (T& each : numbers) each = static_cast<T>(number(first, last));
  }
  void place(double* xyz) {
    xyz[0] = number(250, 2250);
    xyz[1] = number(250, 2250);
    xyz[2] = number(2, 242);
  }
  // A vast level's bake is within the limits and takes minutes, so a session has one or the other.
  double size(double first, double last) { return navigates ? tame(first, last) : number(first, last); }
  throng_pose pose() {
    throng_pose pose{{number(0, 2400), number(0, 2400), number(0, 240)}, {0, 0, 0, 1}};
    const double half_turn = tame(0, 3.14);
    pose.rotation[below(3)] = std::sin(half_turn);
    pose.rotation[3] = rarely() ? extreme() : std::cos(half_turn);
    return pose;
  }

  // The numbers last until this is called again. A session that navigates keeps them in centimetres.
  throng_source array_of(std::vector<double> numbers, std::size_t width) {
    doubles_ = std::move(numbers);
    floats_.assign(doubles_.begin(), doubles_.end());
    throng_source array = flag() ? source(floats_.data(), width * sizeof(float))
                                 : source(doubles_.data(), width * sizeof(double));
    if (rarely()) array.stride = 0;
    if (rarely()) array.data = nullptr;
    if (!navigates && rarely()) choose(array.space, THRONG_SPACE_GLTF + 1);
    if (!navigates && array.type == THRONG_DOUBLE && rarely()) choose(array.type, THRONG_UINT32 + 1);
    return array;
  }
  throng_source numbers(std::size_t count, std::size_t width, double first, double last) {
    std::vector<double> values(count * width);
    for (double& value : values) value = number(first, last);
    return array_of(std::move(values), width);
  }
  throng_source places(std::size_t count) {
    std::vector<double> values(3 * count);
    for (std::size_t i = 0; i < count; ++i) place(&values[3 * i]);
    return array_of(std::move(values), 3);
  }

  const bool navigates;
  test::Yard yard;
  std::vector<throng_shape> shapes{yard.crate};
  std::vector<throng_body> bodies{yard.lift, yard.kerb, yard.ground};
  std::vector<throng_volume> volumes{yard.pool};
  std::vector<throng_profile> profiles{yard.plain, yard.animated, yard.pedestrian};
  std::vector<throng_character> characters{yard.cast.begin(), yard.cast.end()};
  std::vector<throng_route> routes{{0}, {1}};
  std::vector<throng_emitter> emitters{{1}};
  std::vector<throng_link> links;
  std::vector<throng_area> areas;
  std::vector<throng_gate> gates;
  std::vector<throng_trigger> triggers;
  std::vector<std::byte> saved_world, saved_character, saved_bake;

 private:
  throng_world_def world_def() {
    throng_world_def def = one_thread();
    def.backend = flag() ? THRONG_BACKEND_SCALAR : THRONG_BACKEND_AUTO;
    def.cache_bytes = std::array<std::uint64_t, 3>{1 << 24, 0, 4000}.at(below(3));
    return def;
  }

  std::vector<double> doubles_;
  std::vector<float> floats_;
};

}  // namespace throng::fuzz
