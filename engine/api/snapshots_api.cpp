// Saving and restoring.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/snapshot/snapshot.h"

using namespace throng;
using namespace throng::engine;

namespace {

template <class Save>
throng_status give_bytes(const void** bytes, size_t* size, throng_error* error, Save save) {
  return guarded(error, [&] {
    required(bytes, "bytes");
    required(size, "size");
    const std::span<const std::byte> saved = save();
    *bytes = saved.data();
    *size = saved.size();
  });
}

}  // namespace

throng_status throng_save_world(throng_world* world, const void** bytes, size_t* size, throng_error* error) {
  return give_bytes(bytes, size, error, [&] { return save_world(required(world, "world")); });
}

throng_status throng_restore_world(throng_world* world, const void* bytes, size_t size, throng_error* error) {
  return guarded(error, [&] { restore_world(required(world, "world"), bytes_at(bytes, size)); });
}

throng_status throng_save_character(throng_world* world, throng_character character, const void** bytes,
                                    size_t* size, throng_error* error) {
  return give_bytes(bytes, size, error, [&] {
    const CharacterRef ref = ref_named(required(world, "world"), character);
    return save_character(*world, ref);
  });
}

throng_status throng_restore_character(throng_world* world, throng_character character, const void* bytes,
                                       size_t size, throng_error* error) {
  return guarded(error, [&] {
    const CharacterRef ref = ref_named(required(world, "world"), character);
    world->replace(ref, read_character(*world, bytes_at(bytes, size)));
  });
}
