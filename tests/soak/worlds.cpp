#include "tests/soak/worlds.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace throng::soak {
namespace {

// Calls `visit(field, width)` for each field that can be read.
template <class Visit>
void for_each_field(Visit visit) {
  for (int number = 0; number <= THRONG_AIM_PITCH; ++number) {
    const auto field = static_cast<throng_field>(number);
    throng_field_info info{};
    info.size = sizeof info;
    if (throng_describe_field(field, &info, nullptr) == THRONG_OK && info.readable) visit(field, info.width);
  }
}

}  // namespace

Worlds::Worlds(const throng_world_def& def, bool has_twin) {
  throng_world_def reference = def;
  reference.backend = THRONG_BACKEND_SCALAR;
  reference.cache_bytes = 0;
  reference.threads = 1;
  if (has_twin) accept(worlds_.emplace_back().create(reference));
  accept(worlds_.emplace_back().create(def));
}

double Worlds::get(throng_field field, throng_character character) const {
  double value = 0;
  accept(worlds_.back().read(field, {&character, 1}, target(&value, 0)));
  return value;
}

std::vector<throng_character> Worlds::everyone() {
  Characters characters;
  accept(worlds_.back().get_characters(characters));
  return {characters.begin(), characters.end()};
}

std::vector<Sighting> Worlds::look_at(Characters characters) const {
  std::vector<Sighting> seen(characters.size());
  if (seen.empty()) return seen;
  const auto read = [&](throng_field field, auto& first) {
    accept(worlds_.back().read(field, characters, target(&first, sizeof(Sighting))));
  };
  read(THRONG_POSITION, seen[0].feet.x);
  read(THRONG_VELOCITY, seen[0].velocity.x);
  read(THRONG_YAW, seen[0].yaw);
  read(THRONG_HALF_HEIGHT, seen[0].half_height);
  read(THRONG_PROFILE, seen[0].profile);
  read(THRONG_MODE, seen[0].mode);
  read(THRONG_STUCK, seen[0].stuck);
  read(THRONG_CRUSHED, seen[0].crushed);
  read(THRONG_RAGDOLL_STATE, seen[0].ragdoll);
  return seen;
}

std::span<const throng_event> Worlds::events() {
  std::span<const throng_event> events;
  accept(worlds_.back().get_events(events));
  return events;
}

std::vector<std::byte> Worlds::save() {
  World::Bytes bytes;
  accept(worlds_.back().save(bytes));
  return {bytes.begin(), bytes.end()};
}

std::vector<std::byte> Worlds::save(throng_character character) {
  World::Bytes bytes;
  accept(worlds_.back().save(character, bytes));
  return {bytes.begin(), bytes.end()};
}

void Worlds::compare_twins() {
  if (!has_twin()) return;
  std::array<std::uint64_t, 2> hashes{};
  std::array<std::span<const throng_event>, 2> events;
  for (std::size_t i = 0; i < 2; ++i) {
    accept(worlds_[i].hash_state(hashes[i]));
    accept(worlds_[i].get_events(events[i]));
  }
  if (hashes[0] != hashes[1]) throw Failure(Verdict::kTwinDiffers, first_difference());
  if (!std::ranges::equal(std::as_bytes(events[0]), std::as_bytes(events[1])))
    throw Failure(Verdict::kTwinDiffers, "in its events");
}

std::string Worlds::first_difference() {
  for (const throng_character character : everyone()) {
    World::Bytes bytes;
    if (worlds_.front().save(character, bytes) && std::ranges::equal(bytes, save(character))) continue;
    std::ostringstream text;
    text << "in character " << character.index << std::setprecision(17);
    for_each_field([&](throng_field field, std::size_t width) {
      std::array<std::array<double, 4>, 2> values{};
      for (std::size_t i = 0; i < 2; ++i)
        accept(worlds_[i].read(field, {&character, 1}, target(values[i].data(), 32)));
      for (std::size_t i = 0; i < width; ++i) {
        if (std::bit_cast<std::uint64_t>(values[0][i]) != std::bit_cast<std::uint64_t>(values[1][i]))
          text << "; field " << field << '[' << i << "] is " << values[1][i] << ", not " << values[0][i];
      }
    });
    return text.str();
  }
  return "in its hash";
}

void Worlds::require_finite_fields(Characters characters) const {
  std::vector<double> values;
  for_each_field([&](throng_field field, std::size_t width) {
    values.resize(characters.size() * width);
    accept(worlds_.back().read(field, characters, target(values.data(), width * sizeof(double))));
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isfinite(values[i])) continue;
      throw Failure(Verdict::kNotFinite, "in field " + std::to_string(field) + " of character " +
                                             std::to_string(characters[i / width].index));
    }
  });
}

}  // namespace throng::soak
