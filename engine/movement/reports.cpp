#include "engine/movement/reports.h"

#include <utility>

namespace throng::engine {
namespace {

bool is_muted(const Mover& mover, throng_event_kind kind) {
  constexpr std::uint32_t kAlwaysHeard = 1U << THRONG_EVENT_EMITTED | 1U << THRONG_EVENT_REMOVED;
  return ((mover.profile().def.muted_events & ~kAlwaysHeard) >> kind & 1U) != 0;
}

throng_event* add_event(const Mover& mover, throng_event_kind kind) {
  jobs::List<throng_event>* events = mover.workspace().events;
  if (events == nullptr) return nullptr;
  throng_event& event = events->emplace_back(mover.workspace().blank_event);
  event.kind = kind;
  event.character = mover.ref()[&Block::handle];
  event.mode = event.previous_mode = static_cast<std::uint16_t>(mover.mode());
  assign(event.point, mover.feet());
  assign(event.velocity, mover.velocity());
  return &event;
}

throng_event* with_contact(throng_event* event, const Mover& mover, const Hit& hit, const Vec3d& contact,
                           const Vec3f& motion) {
  if (event == nullptr) return nullptr;
  if (hit.triangle == &kAnotherCharacter) {
    event->other = mover.fence()->met_in(hit);
  } else {
    mover.surroundings().identify(*hit.triangle, *event);
  }
  assign(event->point, contact);
  assign(event->normal, hit.normal);
  assign(event->impact_normal, hit.surface);
  assign(event->motion, motion);
  return event;
}

}  // namespace

throng_event* report(const Mover& mover, throng_event_kind kind) {
  return is_muted(mover, kind) ? nullptr : add_event(mover, kind);
}

throng_event* report_contact(const Mover& mover, throng_event_kind kind, const Hit& hit, const Vec3d& contact,
                             const Vec3f& motion) {
  return with_contact(report(mover, kind), mover, hit, contact, motion);
}

// A push reaches the host only by its event, so that is never muted.
void report_impact(const Mover& mover, const Hit& hit, const Vec3d& contact, const Vec3f& motion) {
  const throng_profile_def& def = mover.profile().def;
  const std::uint32_t body = hit.triangle->body;
  const bool pushes = def.push_bodies && body != collision::kNoBody &&
                      mover.surroundings().scenery().body(body).traits().is_pushable;
  if (!pushes && is_muted(mover, THRONG_EVENT_IMPACT)) return;
  throng_event* event = with_contact(add_event(mover, THRONG_EVENT_IMPACT), mover, hit, contact, motion);
  if (event == nullptr || !pushes) return;
  const bool moves = collision::is_moving_body(body) && mover.surroundings().moving().passage(body).moves;
  // A sheet that is met edge on is pushed along itself.
  const bool is_edge_on = dot(hit.surface, hit.normal) < 0.1F;
  assign(event->impulse, (is_edge_on ? hit.normal : hit.surface) *
                             -(moves ? def.push_force * mover.workspace().seconds : def.push_impulse));
}

void report_mode(const Mover& mover) {
  const Mode previous = std::exchange(mover.ref()[&Block::reported_mode], mover.mode());
  if (previous == mover.mode()) return;
  if (throng_event* event = report(mover, THRONG_EVENT_MODE_CHANGED))
    event->previous_mode = static_cast<std::uint16_t>(previous);
}

void report_stuck(const Mover& mover) {
  const bool is_stuck = mover.placement() == Placement::kStuck;
  const bool was_stuck = std::exchange(mover.ref()[&Block::reported_stuck], is_stuck ? 1 : 0) != 0;
  if (is_stuck && !was_stuck) report(mover, THRONG_EVENT_STUCK);
}

}  // namespace throng::engine
