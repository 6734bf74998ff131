// What every exported function does on its way in and out.
#pragma once

#include <throng/throng.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "engine/api/host_space.h"
#include "engine/errors/refusal.h"
#include "engine/navigation/queries.h"
#include "engine/world/world.h"
#include "simd/float_mode.h"

struct throng_world : throng::engine::World {
  using World::World;
  throng::engine::HostSpace space;
  // As last lent to the host.
  std::vector<throng_event> converted_events;
  std::vector<throng_touch> touches;
  std::vector<double> triangles;
  std::vector<throng_character> everyone;
  std::vector<throng_corner> corners;
  throng::engine::MeshListing mesh;
};

namespace throng::engine {

throng_status report(throng_error* error, throng_status status, const char* reason) noexcept;

// Runs `call` in the standard floating-point mode, and turns whatever it throws into a status.
template <class Call>
throng_status guarded(throng_error* error, const Call& call) noexcept {
  const simd::StandardFloatMode mode;
  try {
    // Out of line, so that no arithmetic is scheduled across the change of mode.
    [&]() THRONG_NOT_INLINED { call(); }();
    return report(error, THRONG_OK, "");
  } catch (const Refusal& refusal) {
    return report(error, refusal.status(), refusal.what());
  } catch (const std::bad_alloc&) {
    return report(error, THRONG_OUT_OF_MEMORY, "out of memory");
  } catch (const Incomplete&) {
    return report(error, THRONG_INCOMPLETE, "memory ran out part-way: only some of the change was made");
  } catch (const std::exception& fault) {
    return report(error, THRONG_INTERNAL_ERROR, fault.what());
  } catch (...) {
    return report(error, THRONG_INTERNAL_ERROR, "unknown exception");
  }
}

void check_struct_size(std::uint32_t size, std::size_t ours, const char* name);

// Fills as much of the host's struct as its version has.
template <class Def>
void give_struct(Def* to, std::size_t size, Def from) {
  if (to == nullptr || size < sizeof from.size) return;
  from.size = static_cast<std::uint32_t>(size);
  std::memcpy(to, &from, std::min(size, sizeof from));
}

// `lengths_of(def)` ties the defaults that are lengths, which it gives in the world's unit.
template <class Def, class Lengths>
void give_defaults(const throng_world* world, Def* to, std::size_t size, Def defaults, Lengths lengths_of) {
  if (world != nullptr) {
    const simd::StandardFloatMode mode;
    defaults.unit = world->space.unit();
    std::apply([&](auto&... lengths) { (world->space.give_length(lengths), ...); }, lengths_of(defaults));
  }
  give_struct(to, size, defaults);
}

// The host's struct, with `defaults` for the members that its version lacks.
template <class Def>
Def take_struct(const Def* from, Def defaults, const char* name) {
  check_struct_size(required(from, name).size, sizeof(Def), name);
  std::memcpy(&defaults, from, from->size);
  return defaults;
}

// An enumeration from C may hold any integer, which C++ must not read as the enumeration.
template <class Enum>
std::uint32_t number_of(const Enum& value) {
  static_assert(sizeof(Enum) == sizeof(std::uint32_t));
  std::uint32_t number = 0;
  std::memcpy(&number, &value, sizeof number);
  return number;
}

// Nor need a bool from another language be 0 or 1.
inline bool is_set(const bool& value) { return *reinterpret_cast<const unsigned char*>(&value) != 0; }

}  // namespace throng::engine
