#include "engine/movement/reports.h"

#include <utility>

namespace throng::engine {
namespace {

// One that another process holds has none.
throng_character handle_at(const Workspace& workspace, std::uint32_t place) {
  if (place >= workspace.characters->size()) return {};
  return workspace.characters->ref_at(place)[&Block::handle];
}

throng_event* with_contact(throng_event* event, const Mover& mover, const Contact& hit, const Vec3d& contact,
                           const Vec3f& motion) {
  if (event == nullptr) return nullptr;
  if (!hit.is_with_character()) {
    mover.surroundings().identify(*hit.triangle, *event);
  } else if (hit.other() != Constraints::kNobody) {
    event->other = handle_at(mover.workspace(), hit.other());
  }
  assign(event->point, contact);
  assign(event->normal, hit.normal);
  assign(event->impact_normal, hit.surface);
  assign(event->motion, motion);
  return event;
}

}  // namespace

throng_event* report_contact(const Mover& mover, throng_event_kind kind, const Contact& hit,
                             const Vec3d& contact, const Vec3f& motion) {
  return with_contact(report(mover, kind), mover, hit, contact, motion);
}

// A push reaches the host only by its event, so that is never muted.
void report_impact(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion) {
  const throng_profile_def& def = mover.profile().def;
  if (hit.is_with_character() && hit.other() == Constraints::kNobody) return;
  const bool pushes = def.push_bodies && !hit.is_with_character() &&
                      mover.surroundings().scenery().body(hit.triangle->body).traits().is_pushable;
  throng_event* event = with_contact(report(mover, THRONG_EVENT_IMPACT, pushes), mover, hit, contact, motion);
  if (event == nullptr || !pushes) return;
  const bool moves =
      hit.is_with_moving_body() && mover.surroundings().moving().passage(hit.triangle->body).moves;
  // A sheet that is met edge on is pushed along itself.
  const bool is_edge_on = dot(hit.surface, hit.normal) < 0.1F;
  assign(event->impulse, (is_edge_on ? hit.normal : hit.surface) *
                             -(moves ? def.push_force * mover.workspace().seconds : def.push_impulse));
}

void report_jostles(const Workspace& workspace, const Block& block, const OwnMoves& moves) {
  const auto mutes = [&](const Profile& of) { return workspace.reports->mutes(of, THRONG_EVENT_IMPACT); };
  if (workspace.reports == nullptr || (block.only_profile != nullptr && mutes(*block.only_profile))) return;
  const ClippedStrides& clipped = moves.clipped;
  const auto events_before = static_cast<std::uint32_t>(workspace.reports->events.size());
  jobs::List<Jostle>& jostles = workspace.reports->jostles;
  for (std::size_t i = 0; i < 2; ++i) {
    clipped.meets[i].for_each([&](std::size_t row) {
      const Profile& profile = *block.profile[row];
      const Constraints::Plane& plane = moves.constraints->planes[static_cast<int>(clipped.plane[i][row])];
      if (mutes(profile) || block.mode[row] == Mode::kNavWalking || plane.other[row] == Constraints::kNobody)
        return;
      jostles.push_back({block.handle[row], handle_at(workspace, plane.other[row]), block.feet[row],
                         Vec2<float>{plane.toward.x[row], plane.toward.y[row]},
                         from_above(clipped.velocity_before[row]), profile.radius, block.half_height[row],
                         workspace.tick.slice[row], events_before});
    });
  }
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
