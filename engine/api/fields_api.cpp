// Reading and writing one field of many characters.
#include <algorithm>
#include <cmath>

#include "engine/api/field.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/state/character.h"
#include "simd/angles.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr std::size_t kRun = Field::kRun;

// Fewer characters than this are not worth waking a thread for.
constexpr std::size_t kLeastShare = 4096;

template <class Job>
void for_each_share(jobs::Scheduler& scheduler, std::size_t count, Job job) {
  scheduler.for_each((count + kLeastShare - 1) / kLeastShare, [&](std::size_t share, std::size_t /*worker*/) {
    job(share * kLeastShare, std::min(kLeastShare, count - share * kLeastShare));
  });
}

// Calls `check(first, count)` on all threads. A refusal is found again from the start, so that it names the
// first fault, by its place in the whole list.
template <class Check>
void check_in_shares(jobs::Scheduler& scheduler, std::size_t count, Check check) {
  if (count <= kLeastShare) return check(0, count);
  try {
    for_each_share(scheduler, count, check);
  } catch (const Refusal&) {
    check(0, count);
  }
}

Handles living_in_shares(const World& world, jobs::Scheduler& scheduler, const throng_character* characters,
                         std::size_t count) {
  require_array(characters, count, "characters");
  check_in_shares(scheduler, count,
                  [&](std::size_t first, std::size_t some) { living(world, characters + first, some); });
  return {characters, count};
}

// A float cannot hold a handle, which is the only whole number that comes in pairs.
template <class T>
bool can_hold(const Field& field) {
  if constexpr (std::is_integral_v<T>)
    return field.type == THRONG_UINT8 || (field.type == THRONG_UINT32 && sizeof(T) == sizeof(std::uint32_t));
  return sizeof(T) == sizeof(double) || field.type != THRONG_UINT32 || field.width == 1;
}

// Threads share out the host's array.
template <class T, std::size_t kWidth>
void read_as(const World& world, jobs::Scheduler& scheduler, const Field& field, Handles handles,
             const throng_target& values) {
  if (!can_hold<T>(field)) throw Refusal("values.type cannot hold this field");
  check_target(values, handles.size(), kWidth * sizeof(T), "values");
  const Conversion shared_conversion(values.space, field.quantity, "values");
  for_each_share(scheduler, handles.size(), [&](std::size_t begin, std::size_t size) {
    // Copies, which the compiler knows that the host's array cannot alias.
    const Conversion conversion = shared_conversion;
    const throng_target target = values;
    std::array<CharacterRef, kRun> refs;
    std::array<double, kRun * kWidth> numbers;
    const std::size_t end = begin + size;
    for (std::size_t first = begin; first < end; first += kRun) {
      const std::size_t count = std::min(kRun, end - first);
      for (std::size_t i = 0; i < count; ++i) {
        refs[i] = world.characters().ref_of(handles[first + i]);
        simd::prefetch<simd::Need::kToWrite>(static_cast<char*>(target.data) + (first + i) * target.stride);
      }
      field.read(world, {refs.data(), count}, numbers.data());
      for (std::size_t i = 0; i < count; ++i)
        store_element<T, kWidth>(target, first + i, conversion, &numbers[i * kWidth]);
    }
  });
}

// A turn about the up axis takes forward to `facing`, and left to a quarter turn on from that.
void give_transform(CharacterRef ref, double share, const Conversion& vectors, const Conversion& directions,
                    float* matrix) {
  const Vec3d from = ref[&Block::previous_feet];
  const Vec3d feet = from + (ref[&Block::feet] - from) * share;
  const float turn = wrap_degrees(ref[&Block::yaw] - ref[&Block::previous_yaw]);
  const Vec3f facing =
      direction_of(wrap_degrees(ref[&Block::previous_yaw] + turn * static_cast<float>(share)));
  const Numbers<3> axes[] = {{facing.x, facing.y, 0}, {-facing.y, facing.x, 0}, {0, 0, 1}};
  const Numbers<3> place{feet.x, feet.y, feet.z};
  for (std::size_t k = 0; k < 3; ++k) {
    float* column = matrix + 4 * directions.slot(k);
    for (std::size_t row = 0; row < 3; ++row)
      column[directions.slot(row)] =
          static_cast<float>(directions.to_host(row, directions.to_native(k, axes[k][row])));
    column[3] = 0;
    matrix[12 + vectors.slot(k)] = static_cast<float>(vectors.to_host(k, place[k]));
  }
  matrix[15] = 1;
}

// Writes to those who are stored from place `begin` up to `end`, in the order that they are listed.
template <class T, std::size_t kWidth>
void write_between(World& world, const Field& field, Handles handles, const throng_source& source,
                   std::size_t begin, std::size_t end) {
  const Conversion conversion(source.space, field.quantity, "values");
  Characters& store = world.characters();
  const std::span slots = store.slots();
  std::array<std::size_t, kRun> elements, places;
  std::array<CharacterRef, kRun> refs;
  std::array<double, kRun * kWidth> numbers;
  for (std::size_t element = 0; element < handles.size();) {
    std::size_t count = 0;
    for (; element < handles.size() && count < kRun; ++element) {
      elements[count] = element;
      places[count] = slots[handles[element].index].place;
      count += places[count] - begin < end - begin ? 1U : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) {
      refs[i] = store.ref_at(places[i]);
      load_element<T, kWidth>(source, elements[i], conversion, &numbers[i * kWidth]);
    }
    field.write(world, {refs.data(), count}, numbers.data());
    for (std::size_t i = 0; i < count && !field.is_command; ++i) store.mark_changed(refs[i]);
  }
}

void check_rotations(const throng_source& source, std::size_t count) {
  for_each_element<4>(
      source, THRONG_QUANTITY_ROTATION, count, "values", [](std::size_t i, const Numbers<4>& q) {
        MemberCheck{"values", i}("'s length",
                                 throng::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]),
                                 1 - kQuaternionSlack, 1 + kQuaternionSlack);
      });
}

void check_special_cases(const World& world, const Field& field, Handles handles,
                         const throng_source& source) {
  if (field.quantity == THRONG_QUANTITY_ROTATION) check_rotations(source, handles.size());
  if (field.check != nullptr || field.choices > 0) {
    for_each_element<1>(
        source, field.quantity, handles.size(), "values", [&](std::size_t i, const Numbers<1>& numbers) {
          const double value = numbers[0];
          if (field.check != nullptr) return field.check(world, value, i);
          if (value >= 0 && value < static_cast<double>(field.choices) && value == std::floor(value)) return;
          throw Refusal(element_name("values", i) + " is " + number_text(value) +
                        ", but must be a whole number from 0 to " + std::to_string(field.choices - 1));
        });
  }
  for (std::size_t i = 0; field.layer != nullptr && i < handles.size(); ++i) {
    if (world.characters().ref_of(handles[i])[field.layer] == 0)
      throw Refusal(std::string("this needs a profile with ") + field.layer_name + " on, which " +
                    element_name("characters", i) + " lacks");
  }
}

// All that can fail is done before the first character changes.
template <std::size_t kWidth>
void write_as(World& world, const Field& field, Handles handles, const throng_source& source) {
  require_array(source.data, handles.size(), "values");
  check_in_shares(world.scheduler(), handles.size(), [&](std::size_t first, std::size_t count) {
    throng_source rest = source;
    if (first > 0) rest.data = static_cast<const char*>(source.data) + first * source.stride;
    check_elements<kWidth>(rest, field.quantity, count, "values", field.most);
  });
  check_special_cases(world, field, handles, source);
  if (field.needs_extras) {
    for (const throng_character character : handles) extras_of(world.characters().ref_of(character));
  }
  if (field.prepare != nullptr) {
    for_each_element<kWidth>(source, field.quantity, handles.size(), "values",
                             [&](std::size_t i, const Numbers<kWidth>& numbers) {
                               field.prepare(world, world.characters().ref_of(handles[i]), numbers[0]);
                             });
  }
  std::vector<CharacterRef> arrivals =
      field.causes_arrival ? distinct_refs(world, handles) : std::vector<CharacterRef>{};

  // Threads share out the blocks, so a character that is listed twice has one writer.
  const std::size_t shares = std::clamp<std::size_t>(handles.size() / kLeastShare, 1, world.threads());
  const auto start_of = [&](std::size_t share) {
    return world.characters().block_count() * share / shares * kBlockRows;
  };
  const auto write = [&] {
    with_number_type(source.type, "values", [&]<class T>(T) {
      world.scheduler().for_each(shares, [&](std::size_t share, std::size_t /*worker*/) {
        write_between<T, kWidth>(world, field, handles, source, start_of(share), start_of(share + 1));
      });
    });
  };
  if (arrivals.empty()) return write();
  world.commit([&] {
    write();
    std::erase_if(arrivals, [](CharacterRef ref) { return ref[&Block::placement] != Placement::kArrived; });
    world.receive(arrivals);
  });
}

}  // namespace

throng_status throng_describe_field(throng_field field, throng_field_info* info, throng_error* error) {
  return guarded(error, [&] {
    check_struct_size(required(info, "info").size, sizeof *info, "info");
    const Field found = field_numbered(number_of(field));
    if (found.width == 0) throw Refusal("there is no field " + std::to_string(number_of(field)));
    give_struct(info, info->size,
                {0, static_cast<std::uint32_t>(found.width), found.quantity, found.type,
                 found.read != nullptr, found.write != nullptr});
  });
}

throng_status throng_read(const throng_world* world, throng_field field, const throng_character* characters,
                          size_t count, throng_target values, throng_error* error) {
  return guarded(error, [&] {
    // Running jobs changes nothing that the host can see.
    jobs::Scheduler& scheduler = required(const_cast<throng_world*>(world), "world").scheduler();
    const Handles handles = living_in_shares(*world, scheduler, characters, count);
    const Field found = field_numbered(number_of(field));
    if (found.read == nullptr) throw Refusal("field " + std::to_string(number_of(field)) + " cannot be read");
    with_number_type(values.type, "values", [&]<class T>(T) {
      with_width(found.width, [&](auto width) {
        read_as<T, width>(*world, scheduler, found, handles, world->space.of(values));
      });
    });
  });
}

throng_status throng_read_transforms(const throng_world* world, const throng_character* characters,
                                     size_t count, double share, float* matrices, throng_error* error) {
  return guarded(error, [&] {
    jobs::Scheduler& scheduler = required(const_cast<throng_world*>(world), "world").scheduler();
    const Handles handles = living_in_shares(*world, scheduler, characters, count);
    require_within("share", share, 0, 1);
    require_array(matrices, count, "matrices");
    const throng_space space = world->space.of(throng_target{}).space;
    const Conversion vectors(space, THRONG_QUANTITY_VECTOR, "world");
    const Conversion directions(space, THRONG_QUANTITY_DIRECTION, "world");
    for_each_share(scheduler, count, [&](std::size_t first, std::size_t size) {
      for (std::size_t i = first; i < first + size; ++i)
        give_transform(world->characters().ref_of(handles[i]), share, vectors, directions, matrices + 16 * i);
    });
  });
}

void throng::engine::write_field(throng_world& world, std::uint32_t number,
                                 const throng_character* characters, std::size_t count,
                                 const throng_source& values) {
  const Handles handles = living_in_shares(world, world.scheduler(), characters, count);
  const Field found = field_numbered(number);
  if (found.write == nullptr) throw Refusal("field " + std::to_string(number) + " cannot be written");
  with_width(found.width,
             [&](auto width) { write_as<width>(world, found, handles, world.space.of(values)); });
}

throng_status throng_write(throng_world* world, throng_field field, const throng_character* characters,
                           size_t count, throng_source values, throng_error* error) {
  return guarded(error,
                 [&] { write_field(required(world, "world"), number_of(field), characters, count, values); });
}
