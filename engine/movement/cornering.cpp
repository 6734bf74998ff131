#include "engine/movement/cornering.h"

#include <algorithm>
#include <utility>

#include "engine/movement/overhang.h"

namespace throng::engine {
namespace {

DeadEnd::Premises premises_of(const Walker& walker, const Floor& floor) {
  static_assert(sizeof(DeadEnd::Premises) == 2 * sizeof(Vec3d) + 3 * sizeof(Vec3f) + 11 * sizeof(float));
  return {walker.feet(),
          floor.point,
          floor.normal,
          walker.velocity(),
          walker.stride,
          walker.half_height(),
          walker.workspace().seconds,
          floor.body,
          static_cast<std::uint32_t>(floor.footing),
          walker.may_leave_ledges() ? 1U : 0U,
          walker.profile().number,
          walker.filter().bodies,
          walker.ref()[&Block::handle],
          walker.surroundings().revision()};
}

bool is_same(const DeadEnd::Premises& one, const DeadEnd::Premises& other) {
  return std::ranges::equal(std::as_bytes(std::span(&one, 1)), std::as_bytes(std::span(&other, 1)));
}

std::uint32_t index_of(const DeadEnd& dead_end) { return dead_end.premises.character.index; }

// Null if that character has none.
auto* dead_end_of(auto& all, throng_character character) {
  const auto found = std::ranges::lower_bound(all, character.index, {}, index_of);
  return found != all.end() && index_of(*found) == character.index ? &*found : nullptr;
}

}  // namespace

// A replay hears no events, and the reference takes no shortcut.
void Cornering::begin(const Block& block) {
  const bool is_on = workspace_.reports != nullptr && workspace_.surroundings->scenery().cells != nullptr;
  known_ = is_on ? &block.dead_ends : nullptr;
  // A wall that was met in an earlier slice of the tick would pass for this one's.
  is_learning_ = is_on && moves_.met_wall.empty();
  if (!is_learning_) return;
  found_.clear();
  found_rows_ = {};

  events_before_ = workspace_.reports->events.size();
}

// With only the level in its way.
bool Cornering::is_on_its_own(const Walker& walker) const {
  const bool has_company = moves_.constraints != nullptr &&
                           (walker.has_neighbours() || moves_.constraints->climb_limited.has(walker.row()));
  return walker.strides == 1 && !has_company && (walker.may_leave_ledges() || !is_turned_by_others(walker));
}

bool Cornering::replay(Walker& walker) const {
  const DeadEnd* last = dead_end_of(known_->all, walker.ref()[&Block::handle]);
  if (last == nullptr || !is_on_its_own(walker) ||
      !is_same(last->premises, premises_of(walker, walker.floor())))
    return false;
  walker.start = walker.feet();
  walker.start_floor = std::exchange(walker.floor(), last->floor);
  walker.progress = last->progress;
  walker.hindered = true;
  walker.on_face = last->is_on_face;
  walker.note_wall(last->wall);
  const auto events = std::span(known_->events).subspan(last->first_event, last->event_count);
  workspace_.reports->events.insert(workspace_.reports->events.end(), events.begin(), events.end());
  return true;
}

void Cornering::add(const Walker& walker) {
  const std::size_t row = walker.row();
  // Room is made once, when the first is held, rather than as a crowd gathers.
  found_.reserve(kBlockRows);
  walker.ref().block->dead_ends.all.reserve(walker.ref().block->count);
  if (!is_on_its_own(walker) || walker.mode() != Mode::kWalking ||
      walker.placement() != Placement::kSettled || walker.ref().get(&Ride::is_squeezed) != 0)
    return;
  found_.push_back({premises_of(walker, walker.start_floor), walker.floor(), walker.progress,
                    moves_.met_wall.has(row) ? moves_.wall[row] : Vec3f{}, walker.on_face, 0, 0});
  found_rows_.add(row);
}

void Cornering::end(Block& block) {
  if (!is_learning_) return;
  DeadEnds& kept = block.dead_ends;
  kept.rows = {};
  if (found_.empty()) return;
  std::ranges::sort(found_, {}, index_of);
  const auto events = std::span(workspace_.reports->events).subspan(events_before_);
  for (const throng_event& event : events) {
    if (DeadEnd* owner = dead_end_of(found_, event.character)) ++owner->event_count;
  }
  std::uint32_t total = 0;
  for (DeadEnd& each : found_) {
    each.first_event = total;
    total += std::exchange(each.event_count, 0);
  }
  kept.events.resize(total);
  for (const throng_event& event : events) {
    if (DeadEnd* owner = dead_end_of(found_, event.character))
      kept.events[owner->first_event + owner->event_count++] = event;
  }
  kept.all = found_;
  kept.rows = found_rows_;
}

}  // namespace throng::engine
