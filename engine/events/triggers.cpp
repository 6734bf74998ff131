#include "engine/events/triggers.h"

#include <algorithm>

#include "engine/errors/refusal.h"
#include "engine/events/rounded_box.h"

namespace throng::engine {
namespace {

collision::Box trigger_bounds(const Trigger& trigger, const collision::Pose& pose) {
  const Vec3d half = pose.rotation.box_around(trigger.half_size) + Vec3d{1, 1, 1} * trigger.radius;
  return collision::Box{narrow(pose.position - half), narrow(pose.position + half)}.padded(1);
}

// Of capsules whose feet are in `feet`.
collision::Box capsule_bounds(const collision::BoxOf<double>& feet, float radius, float half_height) {
  return collision::Box{narrow(feet.low) - Vec3f{radius, radius, 0},
                        narrow(feet.high) + Vec3f{radius, radius, 2 * half_height}}
      .padded(1);
}

}  // namespace

std::size_t Triggers::place_of(std::uint32_t number) const {
  const auto found = std::ranges::lower_bound(triggers_, number, {}, &Trigger::number);
  return found != triggers_.end() && found->number == number
             ? static_cast<std::size_t>(found - triggers_.begin())
             : triggers_.size();
}

std::uint32_t Triggers::add(Trigger trigger) {
  if (last_number_ == UINT32_MAX) throw Refusal("this world has used every number for a trigger");
  trigger.number = last_number_ + 1;
  triggers_.push_back(trigger);
  has_changed_ = true;
  return ++last_number_;
}

void Triggers::remove(std::uint32_t number) {
  triggers_.erase(triggers_.begin() + static_cast<std::ptrdiff_t>(place_of(number)));
  has_changed_ = true;
}

void Triggers::place(std::uint32_t number, const collision::Pose& pose) {
  triggers_[place_of(number)].pose = pose;
  aim(number, pose);
}

void Triggers::aim(std::uint32_t number, const collision::Pose& pose) {
  triggers_[place_of(number)].next = pose;
  has_changed_ = true;
}

void Triggers::renew_index() {
  while (indexed_ > triggers_.size()) index_.erase(--indexed_);
  for (std::uint32_t place = 0; const Trigger& trigger : triggers_) {
    index_.set(place, trigger_bounds(trigger, trigger.pose).with(trigger_bounds(trigger, trigger.next)));
    indexed_ = std::max(indexed_, ++place);
  }
}

bool Triggers::are_near(const Block& block) const {
  collision::BoxOf<double> feet{block.feet[0], block.feet[0]};
  float half_height = 0;  // no less than the radius
  for (std::size_t row = 0; row < block.count; ++row) {
    feet = feet.with(
        {min(block.feet[row], block.previous_feet[row]), max(block.feet[row], block.previous_feet[row])});
    half_height = max(half_height, block.half_height[row]);
  }
  bool is_near = false;
  index_.for_each_overlapping(capsule_bounds(feet, half_height, half_height),
                              [&](std::uint32_t /*place*/) { is_near = true; });
  return is_near;
}

void Triggers::look_at(CharacterRef ref, bool has_moved, jobs::List<Sighting>& found) const {
  const Profile& profile = *ref[&Block::profile];
  const float half_height = ref[&Block::half_height];
  const Vec3d end = ref[&Block::feet];
  const Vec3d start = has_moved ? ref[&Block::previous_feet] : end;
  const auto axis_at = [&](const Vec3d& feet, const collision::Pose& pose) {
    return Segment{pose.to_local(feet + Vec3d{0, 0, profile.radius}),
                   pose.to_local(feet + Vec3d{0, 0, 2 * half_height - profile.radius})};
  };
  index_.for_each_overlapping(
      capsule_bounds({min(start, end), max(start, end)}, profile.radius, half_height),
      [&](std::uint32_t place) {
        const Trigger& trigger = triggers_[place];
        if ((trigger.ignored_layers >> profile.def.layer & 1U) != 0) return;
        const RoundedBox region{trigger.half_size, trigger.radius + profile.radius};
        const Segment axis = axis_at(end, trigger.next);
        const bool is_inside = region.touches(axis);
        if (is_inside || region.is_met_between(axis_at(start, trigger.pose), axis))
          found.push_back(
              {{ref[&Block::handle].index, ref[&Block::handle].generation, trigger.number}, is_inside});
      });
}

// In order. One who was looked at twice is listed once.
jobs::List<Triggers::Sighting>& Triggers::gather() {
  jobs::List<Sighting>& all = sightings_[0].list;
  for (const Sightings& more : std::span(sightings_).subspan(1))
    all.insert(all.end(), more.list.begin(), more.list.end());
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

void Triggers::report_visits(const Characters& characters, std::optional<std::span<const CharacterRef>> some,
                             bool others_moved, jobs::Scheduler& scheduler, Reports& reports) {
  if (has_changed_) renew_index();
  sightings_.resize(scheduler.threads());
  for (Sightings& each : sightings_) each.list.clear();
  if (!some || others_moved || has_changed_) {
    scheduler.for_each(characters.block_count(), [&](std::size_t number, std::size_t worker) {
      Block& block = characters.block(number);
      if (!are_near(block)) return;
      for (std::size_t row = 0; row < block.count; ++row)
        look_at({&block, row}, !some, sightings_[worker].list);
    });
  } else {
    stepped_.clear();
    for (const CharacterRef& ref : *some) stepped_.push_back(ref[&Block::handle].index);
    std::ranges::sort(stepped_);
    for (const Visit& visit : visits_) {
      if (!std::ranges::binary_search(stepped_, visit.index) &&
          characters.contains({visit.index, visit.generation}))
        sightings_[0].list.push_back({visit, true});
    }
  }
  for (const CharacterRef& ref : some.value_or(std::span<const CharacterRef>{}))
    look_at(ref, true, sightings_[0].list);
  compare(characters, gather(), reports);

  if (!std::exchange(has_changed_, false)) return;
  for (Trigger& trigger : triggers_) trigger.pose = trigger.next;
}

// A character leaves where it was before it enters anywhere else.
void Triggers::compare(const Characters& characters, std::span<const Sighting> seen, Reports& reports) {
  const auto tell = [&](const Visit& visit, throng_event_kind kind) {
    if (!characters.contains({visit.index, visit.generation})) return;
    const CharacterRef ref = characters.ref_of({visit.index, visit.generation});
    if (throng_event* event = report(&reports, *ref.block, ref.row, kind)) event->id = visit.trigger;
  };
  next_visits_.clear();
  for (const auto& [visit, is_inside] : seen) {
    if (is_inside) next_visits_.push_back(visit);
  }
  // Each of these asks in order.
  const auto finder_in = [](const jobs::List<Visit>& visits) {
    return [at = visits.begin(), end = visits.end()](const Visit& visit) mutable {
      while (at != end && *at < visit) ++at;
      return at != end && *at == visit;
    };
  };
  for (auto stays = finder_in(next_visits_); const Visit& visit : visits_) {
    if (!stays(visit)) tell(visit, THRONG_EVENT_TRIGGER_LEFT);
  }
  for (auto was_inside = finder_in(visits_); const auto& [visit, is_inside] : seen) {
    if (was_inside(visit)) continue;
    tell(visit, THRONG_EVENT_TRIGGER_ENTERED);
    if (!is_inside) tell(visit, THRONG_EVENT_TRIGGER_LEFT);
  }
  visits_.swap(next_visits_);
}

Triggers::State Triggers::state() const {
  State state{{}, visits_};
  for (const Trigger& trigger : triggers_)
    state.triggers.push_back({trigger.number, trigger.pose, trigger.next});
  return state;
}

void Triggers::restore(State state) {
  for (const auto& [number, pose, next] : state.triggers) {
    if (!contains(number)) continue;
    place(number, pose);
    aim(number, next);
  }
  visits_ = std::move(state.visits);
  has_changed_ = true;
}

}  // namespace throng::engine
