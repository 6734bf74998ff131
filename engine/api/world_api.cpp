// Worlds and their profiles.
#include "engine/api/handles.h"
#include "engine/state/parameters.h"
#include "engine/state/presets.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_world_def kDefaultWorld{
    sizeof(throng_world_def), THRONG_BACKEND_AUTO, 0, std::uint64_t{1} << 30, nullptr, nullptr, nullptr, 0,
    THRONG_SPACE_NATIVE};

// Of a definition that may be an earlier version's.
float unit_of(const throng_profile_def* def) { return take_struct(def, default_profile_def(), "def").unit; }

}  // namespace

const char* throng_version() { return THRONG_VERSION; }

bool throng_backend_is_available(throng_backend backend) {
  const std::uint32_t number = number_of(backend);
  return number == THRONG_BACKEND_AUTO || simd::is_available(static_cast<simd::Backend>(number));
}

void throng_init_world_def(throng_world_def* def, size_t size) { give_struct(def, size, kDefaultWorld); }

throng_status throng_create_world(const throng_world_def* def, throng_world** world, throng_error* error) {
  return guarded(error, [&] {
    required(world, "world") = nullptr;
    const throng_world_def chosen = take_struct(def, kDefaultWorld, "def");
    require_within("backend", number_of(chosen.backend), THRONG_BACKEND_AUTO, THRONG_BACKEND_WASM);
    require_within("threads", chosen.threads, chosen.parallel_for != nullptr ? 1 : 0, THRONG_MAX_THREADS);
    require_within("muted_events", static_cast<double>(chosen.muted_events), 0, UINT32_MAX);
    if (!throng_backend_is_available(chosen.backend))
      throw Refusal("this CPU cannot run that backend", THRONG_UNSUPPORTED);
    const simd::Backend backend = chosen.backend == THRONG_BACKEND_AUTO
                                      ? simd::widest_backend()
                                      : static_cast<simd::Backend>(chosen.backend);
    const HostSpace space(chosen.space);
    const World* partner = chosen.share_level_with;
    *world = new throng_world(
        backend, chosen.threads, {chosen.parallel_for, chosen.parallel_for_context},
        partner != nullptr ? partner->surroundings().shared()
                           : std::make_shared<FixedLevel>(chosen.cache_bytes),
        partner != nullptr ? partner->navigator().source().store() : std::make_shared<TileStore>());
    (*world)->space = space;
    (*world)->mute(static_cast<std::uint32_t>(chosen.muted_events));
  });
}

void throng_destroy_world(throng_world* world) { delete world; }

throng_status throng_step(throng_world* world, double seconds, throng_error* error) {
  return guarded(error, [&] {
    require_within("seconds", seconds, 0, THRONG_MAX_STEP);
    required(world, "world").step(seconds);
  });
}

throng_status throng_step_some(throng_world* world, double seconds, const throng_character* characters,
                               size_t count, throng_error* error) {
  return guarded(error, [&] {
    require_within("seconds", seconds, 0, THRONG_MAX_STEP);
    const Handles handles = living(required(world, "world"), characters, count);
    const std::vector<CharacterRef> refs = distinct_refs(*world, handles);
    if (refs.size() != count) throw Refusal("characters lists one twice");
    world->step_some(seconds, refs);
  });
}

throng_status throng_get_info(const throng_world* world, throng_world_info* info, throng_error* error) {
  return guarded(error, [&] {
    const collision::CellCache* cells = required(world, "world").surroundings().scenery().cells;
    check_struct_size(required(info, "info").size, sizeof *info, "info");
    give_struct(
        info, info->size,
        {0, static_cast<throng_backend>(world->backend()), static_cast<std::uint32_t>(world->threads()),
         world->characters().size(), cells == nullptr ? 0 : cells->bytes()});
  });
}

throng_status throng_hash_state(const throng_world* world, uint64_t* hash, throng_error* error) {
  return guarded(error, [&] { required(hash, "hash") = required(world, "world").hash(); });
}

void throng_init_profile_def(throng_profile_def* def, size_t size) {
  throng_init_profile_def_for(nullptr, def, size);
}

void throng_init_profile_def_for(const throng_world* world, throng_profile_def* def, size_t size) {
  guarded(nullptr, [&] {
    give_struct(def, size, in_unit(default_profile_def(), world == nullptr ? 1 : world->space.unit()));
  });
}

const throng_parameter* throng_get_parameter(size_t index) { return parameter_at(index); }

throng_status throng_set_parameter(throng_profile_def* def, const char* name, double value,
                                   throng_error* error) {
  return guarded(error, [&] {
    check_struct_size(required(def, "def").size, sizeof *def, "def");
    set_parameter(*def, &required(name, "name"), value);
  });
}

throng_status throng_set_preset(throng_profile_def* def, const char* name, throng_error* error) {
  return guarded(error, [&] {
    const float unit = unit_of(def);
    give_struct(def, def->size, in_unit(preset_named(&required(name, "name")), unit));
  });
}

const char* throng_get_preset(size_t index) { return preset_at(index); }

throng_status throng_check_profile(const throng_profile_def* def, throng_error* error) {
  return guarded(error, [&] { check_parameters(take_struct(def, default_profile_def(), "def")); });
}

throng_status throng_add_profile(throng_world* world, const throng_profile_def* def, throng_profile* profile,
                                 throng_error* error) {
  return guarded(error, [&] {
    throng_profile_def parameters = take_struct(def, default_profile_def(), "def");
    if (parameters.unit == 0) parameters.unit = static_cast<float>(required(world, "world").space.unit());
    check_parameters(parameters);
    required(world, "world").space.require_unit(parameters.unit, "profile");
    required(profile, "profile");
    *profile = {world->add_profile(in_unit(parameters, 1)).number};
  });
}
