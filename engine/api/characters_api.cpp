// Adding and removing characters, and hearing what became of them.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"

using namespace throng;
using namespace throng::engine;

namespace {

template <class T>
void lend(std::span<const T> array, const T*& data, std::size_t& count) {
  data = array.data();
  count = array.size();
}

}  // namespace

throng_status throng_add_characters(throng_world* world, throng_profile profile, throng_source positions,
                                    size_t count, throng_character* characters, throng_error* error) {
  return guarded(error, [&] {
    Characters& store = required(world, "world").characters();
    const Profile& found = profile_named(*world, profile);
    require_within("count", static_cast<double>(count), 0,
                   static_cast<double>(THRONG_MAX_CHARACTERS - store.size()));
    require_array(characters, count, "characters");
    const std::vector<Vec3d> places =
        checked_vectors(world->space, positions, count, "positions", THRONG_MAX_COORDINATE);

    std::vector<CharacterRef> refs(count);
    store.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      characters[i] = store.add(found, places[i]);
      refs[i] = store.ref_of(characters[i]);
    }
    try {
      world->receive(refs);
    } catch (...) {
      for (std::size_t i = count; i-- > 0;) store.undo_add(characters[i]);
      throw;
    }
    for (const CharacterRef& ref : refs) ref[&Block::reported_mode] = ref[&Block::mode];
  });
}

throng_status throng_remove_characters(throng_world* world, const throng_character* characters, size_t count,
                                       throng_error* error) {
  return guarded(error, [&] {
    for (const throng_character character : living(required(world, "world"), characters, count)) {
      const bool listed_before = !world->characters().contains(character);
      if (!listed_before) world->characters().remove(character);
    }
  });
}

throng_status throng_get_characters(throng_world* world, const throng_character** characters, size_t* count,
                                    throng_error* error) {
  return guarded(error, [&] {
    const Characters& store = required(world, "world").characters();
    required(characters, "characters");
    required(count, "count");
    world->everyone.clear();
    for (std::uint32_t index = 0; index < store.slots().size(); ++index) {
      const throng_character character{index, store.slots()[index].generation};
      if (store.contains(character)) world->everyone.push_back(character);
    }
    lend<throng_character>(world->everyone, *characters, *count);
  });
}

throng_status throng_get_events(throng_world* world, const throng_event** events, size_t* count,
                                throng_error* error) {
  return guarded(error, [&] {
    std::span<const throng_event> all = required(world, "world").events();
    if (!world->space.is_ours()) {
      world->converted_events.assign(all.begin(), all.end());
      for (throng_event& event : world->converted_events) world->space.give(event);
      all = world->converted_events;
    }
    lend(all, required(events, "events"), required(count, "count"));
  });
}

throng_status throng_get_moved(throng_world* world, const throng_character** characters, size_t* count,
                               throng_error* error) {
  return guarded(error, [&] {
    lend(required(world, "world").moved(), required(characters, "characters"), required(count, "count"));
  });
}
