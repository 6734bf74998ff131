#include "engine/snapshot/record.h"

#include "engine/state/character.h"

namespace throng::engine {
namespace {

// Which optional parts follow the core.
enum Part : std::uint8_t { kRide = 1, kExtras = 2, kSteering = 4, kJourney = 8 };

// `take(facts, value)` gets the value of each field that is in the record, and `archive` the extras.
template <class Archive, class Take>
THRONG_INLINE void transfer(Archive& archive, CharacterRef ref, std::uint8_t parts, Take take) {
  Block& block = *ref.block;
  for_each_value(block, ref.row, take);
  if ((parts & kRide) != 0) for_each_value(*block.ride, ref.row, take);
  if ((parts & kExtras) != 0) archive(*ref[&Block::extras]);
  if ((parts & kSteering) != 0) for_each_value(*block.steering, ref.row, take);
  if ((parts & kJourney) != 0) archive(*ref[&Steering::journey]);
  if (ref.uses(block.foot_ik)) for_each_value(*block.foot_ik, ref.row, take);
  if (ref.uses(block.locomotion)) for_each_value(*block.locomotion, ref.row, take);
}

template <class Archive>
THRONG_INLINE void put_record(Archive& archive, CharacterRef ref) {
  const auto parts =
      static_cast<std::uint8_t>((ref.uses(ref.block->ride) ? kRide : 0) | (ref.has_extras() ? kExtras : 0) |
                                (ref.uses(ref.block->steering) ? kSteering : 0) |
                                (ref.block->steering && ref[&Steering::journey] ? kJourney : 0));
  archive(ref[&Block::profile]->number, parts);
  transfer(archive, ref, parts,
           [&](const FieldFacts& /*facts*/, const auto& value) THRONG_INLINED { archive(value); });
}

}  // namespace

std::size_t record_size(CharacterRef ref) {
  Sizer sizer;
  put_record(sizer, ref);
  return sizer.bytes;
}

void write_record(Writer& writer, CharacterRef ref) {
  Writer local = writer;
  put_record(local, ref);
  writer = local;
}

void read_record(Reader& shared_reader, std::uint32_t version, const World& world, CharacterRef ref) {
  Reader reader = shared_reader;
  std::uint32_t number = 0;
  std::uint8_t parts = 0;
  reader(number, parts);
  const Profile* profile = world.find_profile(number);
  Reader::require(profile != nullptr && parts <= (kRide | kExtras | kSteering | kJourney) &&
                  ((parts & kRide) == 0 || ref.block->ride) &&
                  ((parts & (kSteering | kJourney)) == 0 || ref.block->steering));
  ref[&Block::asker] = {};
  ref[&Block::crouched] = 0;
  set_profile(ref, *profile);
  end_ride(ref);
  ref[&Block::extras].reset();
  if (ref.block->steering) {
    clear_row(*ref.block->steering, ref.row);
    ref[&Steering::journey] = (parts & kJourney) != 0 ? std::make_unique<Journey>() : nullptr;
  }
  if ((parts & kExtras) != 0) extras_of(ref);

  transfer(reader, ref, parts, [&]<class T>(const FieldFacts& facts, T& value) THRONG_INLINED {
    if (version < facts.since) return void(value = {});
    reader(value);
    if constexpr (std::is_scalar_v<T>) Reader::require(facts.range.holds(static_cast<double>(value)));
  });
  ref[&Block::asker].filter.bodies = ref.get(&Ride::sees);
  shared_reader = reader;
}

}  // namespace throng::engine
