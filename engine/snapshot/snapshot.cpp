#include "engine/snapshot/snapshot.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/movement/crushing.h"
#include "engine/movement/placement.h"
#include "engine/snapshot/bodies.h"
#include "engine/snapshot/fingerprint.h"
#include "engine/snapshot/profiles.h"
#include "engine/snapshot/record.h"
#include "engine/snapshot/soundness.h"
#include "engine/state/character.h"
#include "engine/state/hash.h"

namespace throng::engine {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::array<char, 8> kMagic{'T', 'H', 'R', 'O', 'N', 'G', '\r', '\n'};

enum class Kind : std::uint8_t { kWorld = 1, kCharacter = 2 };

// In each run but the last that one process wrote.
constexpr std::size_t kChunkRecords = 256;

// A run of records, which one thread can take by itself.
struct Chunk {
  std::uint32_t records;
  std::uint64_t bytes, checksum;
  static auto members(auto& c) { return std::tie(c.records, c.bytes, c.checksum); }
};

// Everything but the records.
struct Contents {
  Kind kind;
  std::uint32_t profiles, routes;
  std::uint64_t profiles_fingerprint, routes_fingerprint, emitters_fingerprint;
  std::uint64_t level_fingerprint;  // for a character, of the part around it
  bool has_steering;
  std::vector<BodyState> bodies;
  std::vector<Emitter::State> emitters;
  std::vector<throng_character> free_slots;  // in the order that they will be used
  std::uint32_t slots;
  std::vector<Chunk> chunks;
  // Since version 2. Before that any record might have a ride, and a handle's index served as the id.
  bool has_rides = true;
  CharacterId next_id;
  std::uint64_t markup_fingerprint;
  std::vector<Toll> tolls;
  std::vector<Parking> parkings;  // of each of the bodies
  Planner::State planner;
  std::uint64_t gates_fingerprint;
  Gates::State gates;
  bool are_bodies_held;
  Triggers::State triggers;

  std::uint32_t version = kSnapshotVersion;  // from the header
  std::optional<ProfileDefs> made_with;      // the world's profiles, as they were then

  template <class Archive, class Self>
  static void transfer(Archive& archive, Self& self) {
    archive(self.kind, self.profiles, self.routes, self.profiles_fingerprint, self.routes_fingerprint,
            self.emitters_fingerprint, self.level_fingerprint, self.has_steering, self.bodies, self.emitters,
            self.slots, self.chunks, self.free_slots);
    if (self.version >= 2)
      archive(self.has_rides, self.next_id, self.markup_fingerprint, self.tolls, self.parkings, self.planner,
              self.gates_fingerprint, self.gates, self.are_bodies_held, self.triggers);
  }
};

// The magic, the version, and the size and checksum of the contents.
constexpr std::size_t kHeaderBytes = sizeof kMagic + sizeof kSnapshotVersion + 2 * sizeof(std::uint64_t);

ProfileDefs profile_defs(const World& world, std::uint32_t count) {
  ProfileDefs defs;
  for (std::uint32_t number = 1; number <= count; ++number) defs.push_back(world.find_profile(number)->def);
  return defs;
}

// Either the profile's, or what the profile's was when the snapshot was made.
bool has_sound_height(CharacterRef ref, const ProfileDefs& made_with) {
  const Profile& profile = *ref[&Block::profile];
  const throng_profile_def& then =
      profile.number <= made_with.size() ? made_with[profile.number - 1] : profile.def;
  return ref[&Block::half_height] >= profile.radius &&
         ref[&Block::half_height] <= max(profile.def.half_height, then.half_height);
}

Contents contents_of(const World& world, Kind kind) {
  Contents contents{};
  contents.kind = kind;
  contents.profiles = static_cast<std::uint32_t>(world.profile_count());
  contents.routes = static_cast<std::uint32_t>(world.navigator().route_count());
  contents.profiles_fingerprint = profiles_fingerprint(profile_defs(world, contents.profiles));
  contents.routes_fingerprint = routes_fingerprint(world, contents.routes);
  return contents;
}

// The pending changes to the level are not saved, so their effect is.
void note_disturbances(const World& world, CharacterRef ref) {
  const Changes& changes = world.surroundings().changes();
  if (!changes.empty() && changes.touch(surroundings_box(ref))) disturb(ref);
}

template <class RefAt>
void note_tables(Contents& contents, std::size_t count, RefAt ref_at, jobs::Peers& peers) {
  const auto anyone_uses = [&](auto table) {
    for (std::size_t i = 0; i < count && ref_at(i).block->*table; ++i) {
      if (ref_at(i).uses(ref_at(i).block->*table)) return true;
    }
    return false;
  };
  bool has_steering = anyone_uses(&Block::steering);
  for (std::size_t i = 0; i < count && ref_at(i).block->steering && !has_steering; ++i)
    has_steering = navigates(ref_at(i));
  contents.has_rides = peers.any(anyone_uses(&Block::ride));
  contents.has_steering = peers.any(has_steering);
}

// `ref_at(i)` gives each character. A record in a world's snapshot starts with `handle_of(ref)` and its id.
template <class RefAt, class HandleOf>
Bytes save(World& world, Contents contents, std::size_t count, RefAt ref_at, HandleOf handle_of) {
  jobs::Peers& peers = world.peers();
  const std::size_t name_bytes =
      contents.kind == Kind::kWorld ? sizeof(throng_character) + sizeof(CharacterId) : 0;
  note_tables(contents, count, ref_at, peers);
  std::vector<Chunk> chunks((count + kChunkRecords - 1) / kChunkRecords);
  world.scheduler().for_each(chunks.size(), [&](std::size_t index, std::size_t /*worker*/) {
    Chunk chunk{static_cast<std::uint32_t>(std::min(kChunkRecords, count - index * kChunkRecords)), 0, 0};
    for (std::size_t i = 0; i < chunk.records; ++i)
      chunk.bytes += name_bytes + record_size(ref_at(index * kChunkRecords + i));
    chunks[index] = chunk;
  });
  contents.chunks.resize(static_cast<std::size_t>(peers.total(chunks.size())));
  Sizer sizer;
  Contents::transfer(sizer, contents);
  std::vector<std::size_t> starts{peers.rank() == 0 ? kHeaderBytes + sizer.bytes : 0};
  for (const Chunk& chunk : chunks) starts.push_back(starts.back() + static_cast<std::size_t>(chunk.bytes));
  std::vector<std::byte>& bytes = world.snapshot_bytes();
  bytes.resize(starts.back());

  world.scheduler().for_each(chunks.size(), [&](std::size_t index, std::size_t /*worker*/) {
    Writer writer(&bytes[starts[index]]);
    for (std::size_t i = 0; i < chunks[index].records; ++i) {
      const CharacterRef ref = ref_at(index * kChunkRecords + i);
      const Placement placement = ref[&Block::placement];
      note_disturbances(world, ref);
      if (name_bytes > 0) writer(handle_of(ref), ref[&Block::id]);
      write_record(writer, ref);
      ref[&Block::placement] = placement;
    }
    chunks[index].checksum = Hash::of({&bytes[starts[index]], starts[index + 1] - starts[index]});
  });
  peers.pool(chunks);
  if (peers.rank() > 0) return bytes;
  contents.chunks = std::move(chunks);
  Writer writer(&bytes[kHeaderBytes]);
  Contents::transfer(writer, contents);
  Writer(bytes.data())(kMagic, kSnapshotVersion, std::uint64_t{sizer.bytes},
                       Hash::of({&bytes[kHeaderBytes], sizer.bytes}));
  return bytes;
}

Contents read_contents(Reader& reader, const World& world, Kind kind) {
  std::array<char, 8> magic{};
  std::uint32_t version = 0;
  std::uint64_t size = 0;
  std::uint64_t sum = 0;
  if (reader.left() >= kHeaderBytes) reader(magic, version, size, sum);
  if (magic != kMagic) refuse_snapshot("is not one of Throng's");
  if (version < 1 || version > kSnapshotVersion)
    refuse_snapshot("has format version " + std::to_string(version) + ", but this library reads only up to " +
                    std::to_string(kSnapshotVersion));
  if (size > reader.left()) refuse_snapshot("is cut short");
  const Bytes bytes = reader.take(size);
  if (Hash::of(bytes) != sum) refuse_snapshot("is damaged");
  Contents contents{};
  contents.version = version;
  Reader inner(bytes);
  Contents::transfer(inner, contents);
  Reader::require(inner.left() == 0);
  if (version < 2) contents.next_id = contents.slots;
  if (contents.kind != kind)
    refuse_snapshot(kind == Kind::kWorld ? "is not of a world" : "is not of a single character");
  if (contents.profiles <= world.profile_count())
    contents.made_with =
        profiles_behind(contents.profiles_fingerprint, profile_defs(world, contents.profiles));
  if (!contents.made_with) refuse_snapshot("was made with other profiles");
  if (contents.routes > world.navigator().route_count() ||
      contents.routes_fingerprint != routes_fingerprint(world, contents.routes))
    refuse_snapshot("was made with other routes");
  return contents;
}

// Into the world's spare characters.
void read_records(Reader& reader, World& world, const Contents& contents) {
  std::vector<Bytes> runs;
  std::vector<std::size_t> first_places;
  std::size_t count = 0;
  for (const Chunk& chunk : contents.chunks) {
    if (chunk.bytes > reader.left()) refuse_snapshot("is cut short");
    constexpr std::size_t kLeastRecordBytes = 100;
    Reader::require(chunk.records > 0 &&
                    chunk.records <=
                        std::min<std::uint64_t>(kChunkRecords, chunk.bytes / kLeastRecordBytes) &&
                    contents.profiles > 0);
    runs.push_back(reader.take(chunk.bytes));
    first_places.push_back(count);
    count += chunk.records;
  }
  Reader::require(count <= THRONG_MAX_CHARACTERS);
  if (reader.left() > 0) refuse_snapshot("has bytes after its end");
  world.characters().provide({contents.has_rides, contents.has_steering});
  Characters& spare = world.spare_characters();
  spare.start_afresh(world.characters(), count, world.find_profile(1));
  world.scheduler().for_each(runs.size(), [&](std::size_t index, std::size_t /*worker*/) {
    if (Hash::of(runs[index]) != contents.chunks[index].checksum) refuse_snapshot("is damaged");
    Reader run(runs[index]);
    for (std::size_t i = 0; i < contents.chunks[index].records; ++i) {
      const CharacterRef ref = spare.ref_at(first_places[index] + i);
      if (contents.kind == Kind::kWorld) {
        run(ref[&Block::handle]);
        ref[&Block::id] = ref[&Block::handle].index;
        if (contents.version >= 2) run(ref[&Block::id]);
        Reader::require(ref[&Block::id] < contents.next_id);
      }
      read_record(run, contents.version, world, ref);
      const bool lacks_crusher = ref.get(&Ride::crusher) >= world.surroundings().moving().end_id();
      if (lacks_crusher && contents.kind == Kind::kCharacter) end_crush(ref);
      Reader::require(is_sound(world, ref) && has_sound_height(ref, *contents.made_with));
    }
    Reader::require(run.left() == 0);
  });
}

// A slot that is neither in use nor free has run out of generations.
void rebuild_slots(Characters& store, const Contents& contents) {
  constexpr std::size_t kMostRetired = 1024;

  Reader::require(contents.next_id < CharacterId{1} << (kIdBits - 1));
  Reader::require(contents.slots <= store.size() + contents.free_slots.size() + kMostRetired);
  std::vector<Characters::Slot> slots(contents.slots);
  const auto claim = [&](throng_character handle, std::uint32_t parity, std::size_t place) {
    Reader::require(handle.index < slots.size() && slots[handle.index].generation == 0 &&
                    handle.generation > 0 && handle.generation % 2 == parity);
    slots[handle.index] = {handle.generation, static_cast<std::uint32_t>(place)};
  };
  for (std::size_t place = 0; place < store.size(); ++place)
    claim(store.ref_at(place)[&Block::handle], 1, place);
  std::uint32_t first_free = Characters::kNoSlot;
  std::for_each(contents.free_slots.rbegin(), contents.free_slots.rend(),
                [&](throng_character slot) { claim(slot, 0, std::exchange(first_free, slot.index)); });
  store.set_slots(std::move(slots), first_free, contents.next_id);
}

bool is_sound(const Triggers::State& state) {
  const auto has_sound_poses = [](const Triggers::State::Whereabouts& trigger) {
    return is_sound_pose(trigger.pose) && is_sound_pose(trigger.next);
  };
  return std::ranges::all_of(state.triggers, has_sound_poses) &&
         std::adjacent_find(state.visits.begin(), state.visits.end(), std::greater_equal{}) ==
             state.visits.end();
}

bool is_sound(const Emitter::State& state) {
  return state.rate >= 0 && state.rate <= THRONG_MAX_CHARACTERS && state.wait >= 0 &&
         state.wait <= THRONG_MAX_DELAY && state.due > -1;
}

// Version 1 knew of no links, areas or parking, so any of the first two will do, and its bodies have yet to
// park.
void check_navigation(World& world, Contents& contents) {
  if (contents.version < 2) {
    for (const BodyState& body : contents.bodies) contents.parkings.push_back({body.pose});
    return;
  }
  if (contents.markup_fingerprint != world.navigator().markup().layout_stamp())
    refuse_snapshot("was made with other links or areas");
  const auto is_sound_toll = [](const Toll& toll) {
    return toll.cost >= 1 && toll.cost <= THRONG_MAX_AREA_COST;
  };
  const auto is_sound_parking = [](const Parking& parking) {
    return is_sound_pose(parking.pose) && parking.seconds >= 0;
  };
  Reader::require(std::ranges::all_of(contents.tolls, is_sound_toll) &&
                  contents.parkings.size() == contents.bodies.size() &&
                  std::ranges::all_of(contents.parkings, is_sound_parking) &&
                  world.planner().is_sound(contents.planner));
}

// Version 1 knew of no gates, so any will do.
void check_gates(const Gates& gates, Contents& contents) {
  if (contents.version < 2) {
    contents.gates = gates.unused_state();
    return;
  }
  if (contents.gates_fingerprint != gates.fingerprint()) refuse_snapshot("was made with other gates");
  Reader::require(gates.is_sound(contents.gates));
}

throng_character own_handle(CharacterRef ref) { return ref[&Block::handle]; }

// `reader` is at the records. `name(characters)` gives those their slots.
template <class Name>
void restore(World& world, Contents& contents, Reader& reader, Name name) {
  LevelSince level(world.surroundings(), contents.version, contents.level_fingerprint, contents.bodies);
  // An emitter's places depend on its profile's capsule, which a later preset may have changed.
  const bool has_same_profiles =
      contents.profiles_fingerprint == profiles_fingerprint(profile_defs(world, contents.profiles));
  if (contents.emitters.size() != world.emitters().size() ||
      (has_same_profiles && contents.emitters_fingerprint != emitters_fingerprint(world.emitters())))
    refuse_snapshot("was made with other emitters");
  Reader::require(is_sound(contents.triggers));
  for (const Emitter::State& state : contents.emitters) Reader::require(is_sound(state));
  check_navigation(world, contents);
  check_gates(world.gates(), contents);
  world.planner().prepare(contents.planner);
  read_records(reader, world, contents);
  name(world.spare_characters());

  level.take_off_lost_bodies(world.spare_characters());

  world.commit([&] { level.restore(contents.bodies, contents.parkings, contents.are_bodies_held); });
  world.triggers().restore(std::move(contents.triggers));
  world.planner().restore(contents.planner);
  world.gates().restore(std::move(contents.gates));
  for (std::uint32_t area = 1; area < contents.tolls.size(); ++area) {
    if (world.navigator().markup().has_area(area)) world.navigator().set_toll(area, contents.tolls[area]);
  }
  for (std::size_t i = 0; i < contents.emitters.size(); ++i) world.emitters()[i].state = contents.emitters[i];
  std::swap(world.characters(), world.spare_characters());

  world.forget_last_step();
}

}  // namespace

std::uint32_t first_saved_index(const World& world) {
  const jobs::List<std::size_t> sizes = world.peers().poll(world.characters().size());
  return static_cast<std::uint32_t>(std::reduce(sizes.data(), sizes.data() + world.peers().rank()));
}

Bytes save_world(World& world) {
  Contents contents = contents_of(world, Kind::kWorld);
  contents.level_fingerprint = world.surroundings().fingerprint();
  world.surroundings().history().note_use(contents.level_fingerprint);
  contents.emitters_fingerprint = emitters_fingerprint(world.emitters());
  const MovingBodies& moving = world.surroundings().moving();
  moving.level().for_each([&](std::uint32_t id) {
    contents.bodies.push_back(state_of(moving, id));
    contents.parkings.push_back(moving.parking(id));
  });
  contents.markup_fingerprint = world.navigator().markup().layout_stamp();
  contents.tolls = world.navigator().markup().tolls();
  contents.planner = world.planner().state();
  contents.gates_fingerprint = world.gates().fingerprint();
  contents.gates = world.gates().state();
  contents.are_bodies_held = moving.are_held();
  contents.triggers = world.triggers().state();
  for (const Emitter& emitter : world.emitters()) contents.emitters.push_back(emitter.state);
  const Characters& store = world.characters();
  const auto ref_at = [&](std::size_t place) { return store.ref_at(place); };
  contents.next_id = store.next_id();
  if (!world.peers().is_alone()) {
    const std::uint32_t first = first_saved_index(world);
    contents.slots = static_cast<std::uint32_t>(world.peers().total(store.size()));
    return save(world, std::move(contents), store.size(), ref_at, [&](CharacterRef ref) {
      return throng_character{first + ref.place(), 1};
    });
  }
  contents.slots = static_cast<std::uint32_t>(store.slots().size());
  for (std::uint32_t index = store.first_free_slot(); index != Characters::kNoSlot;
       index = store.slots()[index].place)
    contents.free_slots.push_back({index, store.slots()[index].generation});
  return save(world, std::move(contents), store.size(), ref_at, own_handle);
}

Bytes save_character(World& world, CharacterRef ref) {
  Contents contents = contents_of(world, Kind::kCharacter);
  contents.level_fingerprint = nearby_fingerprint(world.surroundings(), surroundings_box(ref));
  const MovingBodies& moving = world.surroundings().moving();
  if (const std::uint32_t base = ref.get(&Ride::base); base != 0 && moving.level().find(base) != nullptr)
    contents.bodies.push_back(state_of(moving, base));
  return save(
      world, std::move(contents), 1, [&](std::size_t /*place*/) { return ref; }, own_handle);
}

void restore_world(World& world, Bytes bytes) {
  Reader reader(bytes);
  Contents contents = read_contents(reader, world, Kind::kWorld);
  restore(world, contents, reader, [&](Characters& store) { rebuild_slots(store, contents); });
}

std::vector<throng_character> restore_share(World& world, std::uint64_t size, const ReadSnapshot& read) {
  std::vector<std::byte> bytes;
  const auto reader_at = [&](std::uint64_t offset, std::uint64_t count) {
    if (offset > size || count > size - offset) refuse_snapshot("is cut short");
    bytes.resize(static_cast<std::size_t>(count));
    read(offset, bytes);
    return Reader(bytes);
  };
  std::uint64_t contents_bytes = 0;
  reader_at(sizeof kMagic + sizeof kSnapshotVersion, sizeof contents_bytes)(contents_bytes);
  std::uint64_t offset = kHeaderBytes + std::min(contents_bytes, size);
  Reader reader = reader_at(0, offset);
  Contents contents = read_contents(reader, world, Kind::kWorld);
  // These two go by handles.
  Reader::require(contents.triggers.visits.empty() && contents.gates.clock.readings.empty());

  const std::vector<Chunk> all = std::exchange(contents.chunks, {});
  std::uint64_t own_bytes = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t rank = i * world.peers().size() / all.size();
    if (rank == world.peers().rank()) contents.chunks.push_back(all[i]);
    if (rank <= world.peers().rank())
      (rank < world.peers().rank() ? offset : own_bytes) += std::min(all[i].bytes, size);
  }
  reader = reader_at(offset, own_bytes);
  std::vector<throng_character> saved;
  restore(world, contents, reader, [&](Characters& store) {
    contents.slots = static_cast<std::uint32_t>(store.size());
    contents.free_slots.clear();
    for (std::uint32_t place = 0; place < store.size(); ++place)
      saved.push_back(std::exchange(store.ref_at(place)[&Block::handle], {place, 1}));
    rebuild_slots(store, contents);
  });
  return saved;
}

CharacterRef read_character(World& world, Bytes bytes) {
  Reader reader(bytes);
  const Contents contents = read_contents(reader, world, Kind::kCharacter);
  Reader::require(contents.chunks.size() == 1 && contents.chunks[0].records == 1 &&
                  contents.bodies.size() <= 1);
  const collision::Level& moving = world.surroundings().moving().level();
  for (const BodyState& base : contents.bodies) {
    Reader::require(is_sound_pose(base.pose));
    if (moving.find(base.id) == nullptr)
      refuse_snapshot("is of a rider on a moving body that this world lacks");
  }
  read_records(reader, world, contents);
  const CharacterRef ref = world.spare_characters().ref_at(0);
  if (contents.level_fingerprint != nearby_fingerprint(world.surroundings(), surroundings_box(ref)))
    disturb(ref);
  for (const BodyState& base : contents.bodies) follow_base(ref, base.pose, moving[base.id].pose());
  Reader::require(is_sound(world, ref) && largest_of(magnitudes(ref[&Block::feet])) <= kPlace.most &&
                  largest_of(magnitudes(ref[&Block::previous_feet])) <= kPlace.most);
  return ref;
}

}  // namespace throng::engine
