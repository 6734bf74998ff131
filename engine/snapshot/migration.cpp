#include "engine/snapshot/migration.h"

#include "engine/snapshot/record.h"

namespace throng::engine {

void pack_migrant(CharacterRef ref, jobs::Bytes& parcel) {
  const std::size_t start = parcel.size();
  parcel.resize(start + sizeof(CharacterId) + record_size(ref));
  Writer writer(&parcel[start]);
  writer(ref[&Block::id]);
  write_record(writer, ref);
}

throng_character admit_migrant(World& world, std::span<const std::byte>& parcel) {
  Characters& store = world.characters();
  store.reserve(1);
  const CharacterId next_id = store.next_id();
  const throng_character character = store.add(*world.find_profile(1), {});
  store.set_next_id(next_id);
  const CharacterRef ref = store.ref_of(character);
  Reader reader(parcel);
  reader(ref[&Block::id]);
  read_record(reader, kSnapshotVersion, world, ref);
  parcel = parcel.last(reader.left());
  world.navigator().recognise_quarry(ref);
  return character;
}

}  // namespace throng::engine
