#include "engine/crowd/crowd.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace throng::engine {
namespace {

// Filing a stray costs several times a character's share of a new grid.
constexpr std::size_t kCharactersPerStray = 16;

// A wider slack lengthens every list, and a narrower one has them made more often. The best grows as the root
// of a tick's travel. Where no list would outlive its tick, any is wasted. Those who steer have long lists
// already.
float slack_for(float travel, bool anyone_steers) {
  constexpr float kMostForSteering = 32;  // cm
  constexpr float kLongestTravel = 25;    // cm
  const float slack = travel > kLongestTravel ? 0 : 16 * sqrt(max(travel, 1.0F));
  return anyone_steers ? min(slack, kMostForSteering) : slack;
}

// A faster walker looks out for itself, so that nobody has to look far for it.
float pace_of(const Block& block, std::size_t row) {
  constexpr float kFastestHeeded = 3000;  // cm/s
  const Profile& profile = *block.profile[row];
  if (profile.crowd.role < kCollides) return 0;
  return min(block.walk_speed[row] > 0 ? block.walk_speed[row] : profile.def.walk_speed, kFastestHeeded);
}

// All that a kept list relies on, beside where it is. One who is absent has no radius.
auto identity_of(const PublishedRow& row) {
  return std::tuple(CharacterId{row.id}, CharacterId{row.layer}, row.ignored_layers, row.capsule.radius,
                    row.standing_height);
}

// A ragdoll leaves the crowd, and comes back, in a tick of its own.
bool has_ragdolls(const Block& block) {
  const Locomotion* table = block.locomotion.get();
  return table != nullptr && anyone(block.count, [&](std::size_t row) {
           return table->ragdoll_wanted[row] + table->takes_snapshot[row] > 0;
         });
}

}  // namespace

void Crowd::make_room(std::size_t characters, std::size_t threads) {
  std::size_t blocks = (std::max<std::size_t>(characters, 1) + kBlockRows - 1) / kBlockRows;
  if (!is_used_ || blocks <= own_room_) return;
  blocks = std::max(blocks, own_room_ + own_room_ / 4);
  grow(blocks, threads);
  for (std::size_t place = 0; place < ghost_blocks_ * kBlockRows; ++place)
    published_.set(own_room_ * kBlockRows + place, {});
  own_room_ = blocks;
  ghost_blocks_ = 0;
}

void Crowd::grow(std::size_t blocks, std::size_t threads) {
  is_built_ = false;
  if (blocks <= parts_.size()) return;
  const auto fit = [](auto& list, std::size_t size) {
    list.reserve(size);
    list.resize(size);
  };
  grid_.make_room(blocks * kBlockRows, threads);
  fit(published_.rows, blocks * kBlockRows);
  fit(published_.outlines, blocks * kBlockRows);
  fit(published_.paces, blocks * kBlockRows);
  fit(references_, blocks);
  pending_.reserve(blocks);
  stray_places_.reserve(blocks * kBlockRows / kCharactersPerStray);
  fit(parts_, blocks);
}

float Crowd::widest_radius() const {
  return std::ranges::max_element(parts_, {}, &Part::widest_radius)->widest_radius;
}

void Crowd::publish_ghosts(std::size_t population, jobs::Scheduler& scheduler) {
  if (!halo_ || !is_used_) return;
  const std::span ghosts = halo_->exchange({published_blocks_, widest_radius(), fastest_pace_}, scheduler);
  const std::size_t blocks = (ghosts.size() + kBlockRows - 1) / kBlockRows;
  if (own_room_ + blocks > parts_.size()) grow(own_room_ + blocks + blocks / 4, scheduler.threads());
  // The grid must not name the rows of blocks that are given up, nor lack the references of new ones.
  const std::size_t used = std::max(blocks, ghost_blocks_);
  if (std::exchange(ghost_blocks_, blocks) != blocks) is_built_ = false;
  pending_.clear();
  for (std::size_t i = 0; i < used; ++i) {
    pending_.push_back(static_cast<std::uint32_t>(own_room_ + i));
    publish_ghost_block(own_room_ + i, ghosts.subspan(std::min(i * kBlockRows, ghosts.size())));
  }
  file_changes(scheduler);
  halo_->await_latecomers(population);
}

// Of the first of the ghosts.
void Crowd::publish_ghost_block(std::size_t number, std::span<const Ghost> ghosts) {
  Publication& publication = parts_[number].publication = {};
  for (std::size_t row = 0; row < kBlockRows; ++row) {
    const Ghost ghost = row < ghosts.size() ? ghosts[row] : Ghost{};
    const PublishedRow& before = published_.rows[number * kBlockRows + row];
    const Vec3f drift = ghost.row.rough_feet() - references_[number].feet[row];
    const bool has_drifted =
        ghost.row.role > 0 && max(length_squared(flat(drift)), square(drift.z)) > square(slack_);
    if (has_drifted || identity_of(ghost.row) != identity_of(before)) publication.drifted.add(row);
    publication.differs = publication.differs || !std::ranges::equal(std::as_bytes(std::span(&before, 1)),
                                                                     std::as_bytes(std::span(&ghost.row, 1)));
    published_.set(number * kBlockRows + row, ghost);
  }
}

// Lists that name latecomers must go with them.
void Crowd::answer_peers() {
  if (halo_ && is_used_ && halo_->end_tick()) is_built_ = false;
}

void Crowd::publish_tick(Characters& characters, jobs::Scheduler& scheduler, bool has_looked) {
  if (has_looked) stirred_.reset();
  for (const Part& part : std::span(parts_).first(published_blocks_)) {
    widest_contact_ = max(widest_contact_, part.lists.widest_contact);
    widest_sight_ = max(widest_sight_, part.lists.widest_sight);
  }
  // A kept list is whole only while all that it may come to need is at hand.
  if (halo_ && is_used_)
    halo_->expect_reach(max(widest_radius() + widest_contact_, widest_sight_) + 3 * slack_);
  publish(characters, scheduler, true);
}

void Crowd::publish(Characters& characters, jobs::Scheduler& scheduler, bool has_ticked) {
  if (!is_used_) return;
  const std::size_t blocks = characters.block_count();
  const std::span changed = characters.changed().first(blocks);
  if (!has_shortcuts_ || !is_built_) std::ranges::fill(changed, 1);
  pending_.clear();
  for (std::size_t block = 0; block < blocks; ++block) {
    if (!has_ticked) {
      const void* next = std::memchr(&changed[block], 1, blocks - block);
      if (next == nullptr) break;
      block = static_cast<std::size_t>(static_cast<const std::uint8_t*>(next) - changed.data());
    }
    pending_.push_back(static_cast<std::uint32_t>(block));
  }
  for (std::size_t emptied = blocks; emptied < published_blocks_; ++emptied)
    pending_.push_back(static_cast<std::uint32_t>(emptied));
  published_blocks_ = blocks;

  scheduler.for_each(pending_.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const std::size_t block = pending_[i];
    publish_block(block, block < blocks ? &characters.block(block) : nullptr,
                  block >= blocks || std::exchange(changed[block], 0) != 0);
  });
  float travel = 0;
  bool has_slowed = false;
  for (const std::uint32_t block : pending_) {
    travel += parts_[block].publication.travel;
    fastest_pace_ = max(fastest_pace_, parts_[block].fastest_pace);
    has_slowed = std::exchange(parts_[block].has_slowed, false) || has_slowed;
  }
  // It follows from who is there now, or a restored world would differ.
  if (has_slowed) fastest_pace_ = std::ranges::max_element(parts_, {}, &Part::fastest_pace)->fastest_pace;
  if (has_ticked && travel > 0) travel_ = travel / static_cast<float>(pending_.size());
  file_changes(scheduler);
}

// Of the pending blocks.
void Crowd::file_changes(jobs::Scheduler& scheduler) {
  for (const std::uint32_t block : pending_) {
    if (parts_[block].publication.differs) stirred_.set(block % stirred_.size());
  }
  if (!has_shortcuts_ || !is_built_ || !file_strays()) rebuild(scheduler);
}

// `block` is null if it has been emptied.
void Crowd::publish_block(std::size_t number, Block* block, bool is_changed) {
  Part& part = parts_[number];
  is_changed = is_changed || has_ragdolls(*block);
  const RowSet newcomers = is_changed ? note_identities(number, block) : RowSet{};
  part.publication = {};
  if (is_changed) part.lists.still_ticks = 0;
  if (block != nullptr && part.lists.still_ticks < 2) {
    if (is_changed) block->note_profiles();
    part.publication =
        kernels_.publish(*block, part.present, references_[number], slack_,
                         &published_.rows[number * kBlockRows], &published_.outlines[number * kBlockRows]);
  }
  part.publication.drifted |= newcomers;
  part.publication.differs |= is_changed;
}

// Returns the rows that hold someone else than they did, as far as any list is concerned.
RowSet Crowd::note_identities(std::size_t number, const Block* block) {
  RowSet& present = parts_[number].present = {};
  RowSet newcomers;
  float fastest_pace = 0;
  float& widest_radius = parts_[number].widest_radius = 0;
  for (std::size_t row = 0; row < kBlockRows; ++row) {
    PublishedRow& published = published_.rows[number * kBlockRows + row];
    const bool is_present = block != nullptr && row < block->count && block->profile[row]->crowd.role > 0 &&
                            (block->has_locomotion[row] == 0 || !block->locomotion->is_limp(row));
    if (!is_present) {
      if (published.role > 0) newcomers.add(row);
      published = {};
      published_.outlines[number * kBlockRows + row] = {};
      continue;
    }
    present.add(row);
    fastest_pace = max(fastest_pace, published_.paces[number * kBlockRows + row] = pace_of(*block, row));
    const Profile& profile = *block->profile[row];
    widest_radius = max(widest_radius, profile.radius);
    const auto before = identity_of(published);
    published.id = block->id[row] % (CharacterId{1} << kIdBits);
    published.layer = static_cast<std::uint8_t>(profile.def.layer);
    published.ignored_layers = profile.def.ignored_layers;
    published.capsule.radius = profile.radius;
    published.standing_height = profile.crowd.standing_height;
    if (identity_of(published) != before) newcomers.add(row);
  }
  parts_[number].has_slowed = std::exchange(parts_[number].fastest_pace, fastest_pace) > fastest_pace;
  return newcomers;
}

// False if a new grid would serve better.
bool Crowd::file_strays() {
  std::size_t strays = stray_places_.size();
  for (const std::uint32_t block : pending_) {
    parts_[block].publication.drifted.for_each(
        [&](std::size_t row) { strays += parts_[block].stray[row] == kInGrid ? 1U : 0U; });
    if (strays > published_blocks_ * kBlockRows / kCharactersPerStray) return false;
  }
  try {
    for (const std::uint32_t block : pending_) {
      parts_[block].publication.drifted.for_each(
          [&](std::size_t row) { file_stray(static_cast<std::uint32_t>(block * kBlockRows + row)); });
    }
  } catch (const std::bad_alloc&) {
    return false;
  }
  return true;
}

void Crowd::file_stray(std::uint32_t place) {
  Part& part = parts_[place / kBlockRows];
  const std::size_t row = place % kBlockRows;
  const PublishedRow& own = published_.rows[place];
  if (part.stray[row] == kInGrid) {
    part.stray[row] = static_cast<std::uint32_t>(stray_places_.size());
    stray_places_.push_back(place);
  }
  part.lists.outdate(row);
  if (own.role == 0) return strays_.erase(part.stray[row]);
  const Vec3f feet = own.rough_feet();
  const Vec3f across{own.capsule.radius, own.capsule.radius, 0};
  references_[place / kBlockRows].feet.set(row, feet);
  strays_.set(part.stray[row],
              collision::Box{feet - across, feet + across + kUp * own.standing_height}.padded(0));
  outdate_lists_around(place);
}

void Crowd::outdate_lists_around(std::uint32_t place) {
  const Cylinder around = surroundings_of(place, widest_contact_, widest_sight_);
  search_at_hand(around, [&](std::span<const std::uint32_t> others) {
    for (const std::uint32_t other : others) {
      KeptLists& lists = parts_[other / kBlockRows].lists;
      const std::size_t row = other % kBlockRows;
      const float distance = length(from_above(references_[other / kBlockRows].feet[row]) - around.centre);
      const float sight = lists.sight[row] + (around.sight - widest_sight_);
      if (distance <= max(sight, published_.rows[other].capsule.radius + lists.contact[row] +
                                     (around.radius - widest_contact_)))
        lists.outdate(row);
    }
    return true;
  });
}

void Crowd::rebuild(jobs::Scheduler& scheduler) {
  constexpr float kUsualReach = 64;  // cm
  for (std::uint32_t stray = 0; stray < stray_places_.size(); ++stray) strays_.erase(stray);
  stray_places_.clear();
  slack_ = has_shortcuts_ ? slack_for(travel_, widest_sight_ > 0) : 0;
  widest_contact_ = widest_sight_ = 0;
  scheduler.for_each(parts_.size(), [&](std::size_t block, std::size_t /*worker*/) {
    std::ranges::fill(parts_[block].stray, kInGrid);
    parts_[block].lists.outdate_all();
  });
  const std::size_t blocks = ghost_blocks_ > 0 ? own_room_ + ghost_blocks_ : published_blocks_;
  grid_.build(published_.rows, std::span(references_).first(blocks), 2 * slack_ + kUsualReach, scheduler);
  is_built_ = true;
}

// The grid still has them where they were.
std::span<const std::uint32_t> Crowd::without_strays(Found& found) const {
  std::uint32_t* end = found.places + std::exchange(found.count, 0);
  if (!stray_places_.empty()) {
    end = std::remove_if(found.places, end, [&](std::uint32_t place) {
      return parts_[place / kBlockRows].stray[place % kBlockRows] != kInGrid;
    });
  }
  return {found.places, end};
}

}  // namespace throng::engine
