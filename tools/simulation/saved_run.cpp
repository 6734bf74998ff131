// The file is a magic word, a version, the size and digest of the rest, and then the members in the order of
// transfer(). Numbers are little-endian, and a list starts with its length.
#include "tools/simulation/saved_run.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "tools/import/input_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

static_assert(std::endian::native == std::endian::little);

// Its line ending shows up a transfer that took the file for text.
constexpr std::string_view kMagic = "THRONG RUN\r\n";
constexpr std::uint32_t kVersion = SavedRun::kVersion;

template <class Archive, class Value>
void transfer(Archive& archive, Value& value) {
  const auto each = [&](auto&... members) { (transfer(archive, members), ...); };
  if constexpr (requires { value.world; }) {
    auto& measures = value.measures;
    each(value.scenario, value.ticks, value.respawns, measures.arrivals, measures.unreachable,
         measures.last_arrival_time, measures.lines, measures.areas, value.characters, value.ids,
         value.spawn_places);
    if (value.version >= 2) each(value.arrived_ids);
    if (value.version >= 3) each(value.seed, measures.exits, value.has_people, value.people);
    each(value.world);
  } else if constexpr (requires { value.crossings; }) {
    each(value.crossings, value.first_time, value.last_time, value.has_crossed);
  } else if constexpr (requires { value.person_seconds; }) {
    each(value.seconds, value.person_seconds, value.metres);
  } else if constexpr (requires { value.digest; }) {
    each(value.key, value.digest);
  } else if constexpr (std::is_trivially_copyable_v<Value>) {
    archive.bytes(&value, sizeof value);
  } else if constexpr (sizeof value[0] == 1) {
    archive.length_of(value);
    if (!value.empty()) archive.bytes(value.data(), value.size());
  } else {
    archive.length_of(value);
    for (auto& element : value) transfer(archive, element);
  }
}

struct Packer {
  std::string packed;

  void bytes(const void* from, std::size_t size) { packed.append(static_cast<const char*>(from), size); }
  void length_of(const auto& list) {
    const std::uint64_t length = list.size();
    bytes(&length, sizeof length);
  }
};

struct Unpacker {
  std::string_view rest;
  const std::string& file;

  void require_left(std::uint64_t size) const {
    if (size > rest.size()) throw BadInput(file, "is cut short");
  }
  void bytes(void* to, std::size_t size) {
    require_left(size);
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
  }
  template <class Number>
  Number number() {
    Number value{};
    bytes(&value, sizeof value);
    return value;
  }
  void length_of(auto& list) {
    const auto length = number<std::uint64_t>();
    require_left(length);
    list.resize(length);
  }
};

void require_same_scenario(const SavedRun& run, const Scenario& scenario, const std::string& file) {
  const auto require_among = [&](const std::vector<KeyDigest>& some, const std::vector<KeyDigest>& others) {
    for (const KeyDigest& part : some) {
      if (std::ranges::find(others, part) == others.end())
        throw BadInput(file, "was saved from another scenario, which differs in " + in_quotes(part.key));
    }
  };
  require_among(run.scenario, scenario.digests);
  require_among(scenario.digests, run.scenario);
  if (run.seed != scenario.seed) {
    throw BadInput(file, "was saved from a run with seed " + std::to_string(run.seed) +
                             ", and cannot go on with seed " + std::to_string(scenario.seed));
  }
}

}  // namespace

std::uint64_t saved_run_digest(std::string_view bytes) {
  std::uint64_t digest = 0xCBF29CE484222325U;
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return digest;
}

std::string encode(const SavedRun& run) {
  Packer body;
  transfer(body, run);
  Packer head{std::string(kMagic)};
  const std::uint64_t digest = saved_run_digest(body.packed);
  transfer(head, run.version);
  head.length_of(body.packed);
  transfer(head, digest);
  return head.packed + body.packed;
}

SavedRun read_saved_run(const std::string& file, const Scenario& scenario) {
  const auto require_magic = [&](std::string_view start) {
    if (!start.starts_with(kMagic)) throw BadInput(file, "is not a file that throng run --save wrote");
  };
  // The limit is high, so some other large file is refused unread.
  if (const std::string start = peek_at(file, kMagic.size()); !start.empty()) require_magic(start);
  const std::string bytes = read_bytes(file, kSavedRunLimit);
  require_magic(bytes);
  Unpacker unpacker{std::string_view(bytes).substr(kMagic.size()), file};
  const auto version = unpacker.number<std::uint32_t>();
  if (version == 0 || version > kVersion) {
    throw BadInput(file, "has format version " + std::to_string(version) +
                             ", but this program reads only up to " + std::to_string(kVersion));
  }
  const auto size = unpacker.number<std::uint64_t>();
  const auto digest = unpacker.number<std::uint64_t>();
  unpacker.require_left(size);
  if (size != unpacker.rest.size() || digest != saved_run_digest(unpacker.rest))
    throw BadInput(file, "is damaged");
  SavedRun run{.measures = Measures(scenario), .version = version};
  transfer(unpacker, run);
  if (version < 3 && run.measures.arrivals > 0) run.measures.exits.clear();
  require_same_scenario(run, scenario, file);
  return run;
}

}  // namespace throng::tools
