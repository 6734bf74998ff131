// The snapshot reader. An input is a list of edits to a real snapshot of a world or of a character, so the
// corpus does not go stale. The checksums are then repaired, so that the edits reach the parser.
#include "engine/state/hash.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/edits.h"

namespace throng::fuzz {
namespace {

using test::Yard;

struct Originals {
  Originals() {
    yard.send_off();
    yard.play(3);
    yard.give_orders();
    world = yard.saved();
    for (const throng_character character : yard.cast) characters.push_back(yard.saved(character));
  }

  Yard yard{one_thread()};
  Bytes world;
  std::vector<Bytes> characters;
};

// With `fits_last_run`, the last run of records takes whatever bytes are left.
void repair_checksums(Bytes& bytes, bool fits_last_run) {
  constexpr std::uint64_t kSizeAt = 12, kSumAt = 20, kContentsAt = 28, kBodiesAt = kContentsAt + 42;
  constexpr std::uint64_t kBodyBytes = 180, kEmitterBytes = 40, kRunBytes = 20;
  const auto sum_of = [&](std::uint64_t start, std::uint64_t size) {
    return start <= bytes.size() && size <= bytes.size() - start
               ? engine::Hash::of(std::span(bytes).subspan(start, size))
               : 0;
  };
  const auto count_at = [&](std::uint64_t at) { return std::uint64_t{get<std::uint32_t>(bytes, at)}; };
  const auto size = get<std::uint64_t>(bytes, kSizeAt);
  const std::uint64_t emitters = kBodiesAt + 4 + count_at(kBodiesAt) * kBodyBytes;
  const std::uint64_t runs = emitters + 4 + count_at(emitters) * kEmitterBytes + 4;
  std::uint64_t start = kContentsAt + size;
  const std::uint64_t end = std::min<std::uint64_t>(runs + 4 + count_at(runs) * kRunBytes, bytes.size());
  for (std::uint64_t run = runs + 4; run < end; run += kRunBytes) {
    if (fits_last_run && run + kRunBytes == end) put(bytes, run + 4, bytes.size() - start);
    const auto run_size = get<std::uint64_t>(bytes, run + 4);
    put(bytes, run + 12, sum_of(start, run_size));
    start += run_size;
  }
  put(bytes, kSumAt, sum_of(kContentsAt, size));
}

void go_on(Yard& yard, double seconds) {
  check_all_is_finite(yard);
  World::Characters everyone;
  for (int tick = 0; tick < 3; ++tick) {
    Yard::require(yard.get_characters(everyone));
    if (tick > 0)
      Yard::require(yard.write(THRONG_MOVE_INPUT, everyone, source(std::array{1.0, 0.5, 0.0}.data(), 0)));
    Yard::require(yard.step(seconds));
  }
  check_all_is_finite(yard);
  // The free handles are the snapshot's too.
  std::array<throng_character, 2> added{};
  Yard::require(yard.add_characters(yard.plain, source(std::array{500.0, 500.0, 5.0}.data(), 0), added));
  Yard::require(yard.remove_characters(added));
}

void run(Choices choices) {
  static Originals originals;
  Yard& yard = originals.yard;
  Yard::require(yard.restore(originals.world));
  const std::uint64_t before = yard.hash();

  const std::size_t who = choices.below(std::size_t{2} * Yard::kRoles);
  const bool is_world = who >= Yard::kRoles;
  const bool corrects = choices.flag();
  const double seconds = std::array{Yard::kTick, 0.0, 2e-6, 0.3}.at(choices.below(4));
  const bool fits_last_run = !choices.rarely();
  Bytes bytes = is_world ? originals.world : originals.characters[who];
  const Bytes original = bytes;
  for (int edits = 0; edits < 32 && choices.are_left() && !bytes.empty(); ++edits) edit(bytes, choices);
  const bool is_unedited = bytes == original;
  repair_checksums(bytes, fits_last_run);
  bytes.shrink_to_fit();

  std::array<throng_saved_move, 1> moves{};
  moves[0].seconds = seconds;
  const throng_character stand_in = yard.cast[Yard::kRunner];
  const Status status = is_world   ? yard.restore(bytes)
                        : corrects ? yard.correct(stand_in, bytes, moves)
                                   : yard.restore(stand_in, bytes);
  if (status) return go_on(yard, seconds);
  check(!is_unedited, "the checksums were repaired wrongly");
  check(status.code() == THRONG_BAD_SNAPSHOT, status.reason());
  check(yard.hash() == before && yard.saved() == originals.world, "a refused snapshot changed the world");
}

}  // namespace
}  // namespace throng::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  throng::fuzz::run({data, size});
  return 0;
}
