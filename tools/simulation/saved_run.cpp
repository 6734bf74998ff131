// The file is a magic word, a version, and the size and digest of the rest. That is a SavedRun in the order
// of transfer(), the bytes of the members, and the bytes of the snapshot. Numbers are little-endian, and a
// list starts with its length.
#include "tools/simulation/saved_run.h"

#include <algorithm>
#include <bit>
#include <fstream>
#include <sstream>

#include "tools/import/input_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

static_assert(std::endian::native == std::endian::little);

// Its line ending shows up a transfer that took the file for text.
constexpr std::string_view kMagic = "THRONG RUN\r\n";
constexpr std::uint32_t kVersion = SavedRun::kVersion;

// What is held at once, of a file or of another rank's part of it.
constexpr std::size_t kPieceBytes = 1 << 20;

template <class Archive, class Value>
void transfer(Archive& archive, Value& value) {
  const auto each = [&](auto&... members) { (transfer(archive, members), ...); };
  if constexpr (requires { value.measures; }) {
    auto& measures = value.measures;
    each(value.scenario, value.ticks, measures.respawns, measures.arrivals, measures.unreachable,
         measures.last_arrival_time);
    if (value.version > 1)
      each(measures.lines, measures.areas, measures.exits, value.entered, value.seed, value.has_people);
  } else if constexpr (requires { value.crossings; }) {
    each(value.crossings, value.first_time, value.last_time);
  } else if constexpr (requires { value.crossers; }) {
    each(value.count, value.crossers);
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

template <class... Values>
std::string packed(const Values&... values) {
  Packer packer;
  (transfer(packer, values), ...);
  return packer.packed;
}

// Rank 0 gets the length of all the ranks' bytes, and then those in order.
void funnel(std::span<const std::byte> own, jobs::Peers& peers, const WriteBytes& write) {
  const jobs::List<std::size_t> sizes = peers.poll(own.size());
  const std::uint64_t total = peers.total(own.size());
  if (peers.rank() == 0) write(packed(total));
  for (std::size_t rank = 0; rank < peers.size(); ++rank) {
    for (std::size_t first = 0; first < sizes[rank]; first += kPieceBytes) {
      jobs::List<jobs::Bytes> parcels(peers.size());
      if (rank == peers.rank())
        jobs::append_bytes(parcels[0], own.subspan(first, std::min(kPieceBytes, own.size() - first)));
      parcels = peers.exchange(std::move(parcels));
      if (peers.rank() == 0)
        write({reinterpret_cast<const char*>(parcels[rank].data()), parcels[rank].size()});
    }
  }
}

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

std::uint64_t saved_run_digest(std::string_view bytes, std::uint64_t so_far) {
  for (const char byte : bytes) so_far = (so_far ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return so_far;
}

// The body goes by twice, since its digest comes before it.
void write_saved_run(const SavedRun& run, std::span<const std::byte> members,
                     std::span<const std::byte> world, jobs::Peers& peers, const WriteBytes& write) {
  const auto give_body = [&](const WriteBytes& take) {
    if (peers.rank() == 0) take(packed(run));
    funnel(members, peers, take);
    funnel(world, peers, take);
  };
  std::uint64_t size = 0, digest = kDigestOfNothing;
  give_body([&](std::string_view bytes) {
    size += bytes.size();
    digest = saved_run_digest(bytes, digest);
  });
  if (peers.rank() == 0) write(std::string(kMagic) + packed(run.version, size, digest));
  give_body(write);
}

SavedRunFile::SavedRunFile(std::string file, const Scenario& scenario)
    : file_(std::move(file)), run_{.measures = Measures(scenario)} {
  open();
  std::string magic(static_cast<std::size_t>(std::min<std::uint64_t>(kMagic.size(), size_)), '\0');
  bytes(magic.data(), magic.size());
  if (magic != kMagic) throw BadInput(file_, "is not a file that throng run --save wrote");
  transfer(*this, run_.version);
  if (run_.version != 1 && run_.version != kVersion) {
    throw BadInput(file_, "has format version " + std::to_string(run_.version) +
                              ", but this program reads only 1 and " + std::to_string(kVersion));
  }
  check_body();
  transfer(*this, run_);
  if (run_.version == 1) {
    read_first_version();
  } else {
    members_ = skip_list();
  }
  world_ = skip_list();
  require_same_scenario(run_, scenario, file_);
}

// A pipe cannot be read twice.
void SavedRunFile::open() {
  std::error_code has_no_size;
  size_ = std::filesystem::file_size(file_, has_no_size);
  if (!has_no_size) {
    require_within(kSavedRunLimit, size_, file_);
    stream_ = std::make_unique<std::ifstream>(file_, std::ios::binary);
  }
  if (stream_ && *stream_) return;
  const std::string whole = read_bytes(file_, kSavedRunLimit);
  size_ = whole.size();
  stream_ = std::make_unique<std::istringstream>(whole);
}

void SavedRunFile::check_body() {
  std::uint64_t size = 0, digest = 0, found = kDigestOfNothing;
  transfer(*this, size);
  transfer(*this, digest);
  const std::uint64_t start = offset_;
  if (size > size_ - start) throw BadInput(file_, "is cut short");
  for (std::string piece; offset_ < size_; found = saved_run_digest(piece, found)) {
    piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(kPieceBytes, size_ - offset_)));
    bytes(piece.data(), piece.size());
  }
  if (size != size_ - start || found != digest) throw BadInput(file_, "is damaged");
  seek(start);
}

// Spawn places and crossings are by id, of all who ever entered.
void SavedRunFile::read_first_version() {
  struct Line {
    LineCount count{};
    std::vector<char> crossers;
  };
  std::vector<Line> lines;
  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  std::vector<Vec3d> spawn_places;
  Measures& measures = run_.measures;
  std::apply([&](auto&... lists) { (transfer(*this, lists), ...); },
             std::tie(lines, measures.areas, characters, ids, spawn_places));
  if (ids.size() != characters.size() || lines.size() != measures.lines.size() ||
      std::ranges::any_of(ids, [&](std::uint32_t id) { return id >= spawn_places.size(); }))
    throw BadInput(file_, "is malformed");
  for (std::size_t i = 0; i < lines.size(); ++i) {
    lines[i].count.line = measures.lines[i].line;
    measures.lines[i] = lines[i].count;
  }
  if (measures.arrivals > 0) measures.exits.clear();
  run_.entered = spawn_places.size();
  for (std::size_t row = 0; row < ids.size(); ++row) {
    Member& member = listed_.emplace_back(Member{characters[row], ids[row], spawn_places[ids[row]], {'\0'}});
    for (const Line& line : lines)
      member.marks += ids[row] < line.crossers.size() ? line.crossers[ids[row]] : '\0';
  }
}

void SavedRunFile::for_each_member(const std::function<void(Member)>& visit) {
  for (const Member& member : listed_) visit(member);
  const MemberFormat format = run_.member_format();
  if (members_.size % format.size() != 0) throw BadInput(file_, "is malformed");
  seek(members_.offset);
  std::vector<std::byte> record(format.size());
  while (offset_ < members_.offset + members_.size) {
    bytes(record.data(), record.size());
    std::span<const std::byte> rest = record;
    visit(format.take(rest));
  }
}

void SavedRunFile::read_world(std::uint64_t offset, std::span<std::byte> to) {
  seek(world_.offset + offset);
  bytes(to.data(), to.size());
}

void SavedRunFile::bytes(void* to, std::size_t size) {
  if (size > size_ - offset_) throw BadInput(file_, "is cut short");
  if (!stream_->read(static_cast<char*>(to), static_cast<std::streamsize>(size)))
    throw BadInput(file_, "cannot be read to its end");
  offset_ += size;
}

void SavedRunFile::seek(std::uint64_t offset) {
  stream_->seekg(static_cast<std::streamoff>(offset_ = offset));
}

// Each element takes a byte at least.
std::uint64_t SavedRunFile::length() {
  std::uint64_t count = 0;
  transfer(*this, count);
  if (count > size_ - offset_) throw BadInput(file_, "is cut short");
  return count;
}

SavedRunFile::Extent SavedRunFile::skip_list() {
  const std::uint64_t size = length();
  const Extent extent{offset_, size};
  seek(offset_ + size);
  return extent;
}

}  // namespace throng::tools
