#include "engine/snapshot/saved_bake.h"

#include "engine/snapshot/archive.h"
#include "engine/state/hash.h"

namespace throng::engine {
namespace {

constexpr std::array<char, 8> kBakeMagic{'T', 'H', 'R', 'N', 'A', 'V', '\r', '\n'};
constexpr std::uint32_t kBakeVersion = 1;
constexpr std::size_t kBakeHeaderBytes = sizeof kBakeMagic + sizeof kBakeVersion + 2 * sizeof(std::uint64_t);

[[noreturn]] void refuse_bake(const std::string& why) {
  throw Refusal("the saved bake " + why, THRONG_BAD_BAKE);
}

bool is_sound(const TileStore::Place& place) {
  const NavSize& size = place.size;
  return size.radius >= 1 && size.radius <= THRONG_MAX_SIZE && size.cell >= size.radius / 4 &&
         size.cell <= size.radius &&
         largest_of(magnitudes(size.origin_of(place.key).level())) <= 2 * kEdgeOfSpace;
}

TileStore::Entries read_tiles(Reader& reader) {
  TileStore::Entries entries;
  std::uint64_t count = 0;
  for (reader(count); count > 0; --count) {
    TileStore::Place place{};
    std::uint64_t stamp = 0;
    auto tile = std::make_shared<Tile>();
    reader(place, stamp, *tile);
    Reader::require(is_sound(place) && tile->is_sound(place.size));
    entries.insert({place, {stamp, std::move(tile)}});
  }
  Reader::require(reader.left() == 0);
  return entries;
}

}  // namespace

std::span<const std::byte> save_bake(World& world) {
  const TileSource& source = world.navigator().source();
  TileStore::Entries entries = source.store()->all();
  std::erase_if(entries, [&](const auto& entry) {
    return entry.second.stamp != source.stamp_at(entry.first.size, entry.first.key);
  });
  const auto write = [&](auto& archive) {
    archive(world.surroundings().fixed().stamp, std::uint64_t{entries.size()});
    for (const auto& [place, entry] : entries) archive(place, entry.stamp, *entry.tile);
  };
  Sizer sizer;
  write(sizer);
  std::vector<std::byte>& bytes = world.snapshot_bytes();
  bytes.resize(kBakeHeaderBytes + sizer.bytes);
  Writer writer(&bytes[kBakeHeaderBytes]);
  write(writer);
  Writer(bytes.data())(kBakeMagic, kBakeVersion, std::uint64_t{sizer.bytes},
                       Hash::of({&bytes[kBakeHeaderBytes], sizer.bytes}));
  return bytes;
}

void load_bake(World& world, std::span<const std::byte> bytes) {
  Reader reader(bytes);
  std::array<char, 8> magic{};
  std::uint32_t version = 0;
  std::uint64_t size = 0;
  std::uint64_t sum = 0;
  if (reader.left() >= sizeof magic) reader(magic);
  if (magic != kBakeMagic) refuse_bake("is not one of Throng's");
  if (bytes.size() < kBakeHeaderBytes + sizeof sum) refuse_bake("is cut short");
  reader(version, size, sum);
  if (version != kBakeVersion)
    refuse_bake("has format version " + std::to_string(version) + ", but this library's is " +
                std::to_string(kBakeVersion) + "; bake it again");
  if (size != reader.left()) refuse_bake(size > reader.left() ? "is cut short" : "has bytes after its end");
  if (Hash::of(bytes.subspan(kBakeHeaderBytes)) != sum) refuse_bake("is damaged");
  std::uint64_t level = 0;
  reader(level);
  if (level != world.surroundings().fixed().stamp)
    refuse_bake("is stale: it was made for other fixed bodies; bake it again");
  TileStore::Entries entries;
  try {
    entries = read_tiles(reader);
  } catch (const Refusal&) {
    refuse_bake("is malformed");
  }
  world.navigator().source().store()->keep_all(std::move(entries));
}

}  // namespace throng::engine
