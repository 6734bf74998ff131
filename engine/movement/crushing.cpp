#include "engine/movement/crushing.h"

#include "engine/movement/depenetration.h"
#include "engine/movement/reports.h"

namespace throng::engine {
namespace {

constexpr int kMostCrossings = 32;
// A ray goes on from this far (cm) past each face that it crosses.
constexpr float kPastFace = 0.02F;

// A body may be hollow, so touching nothing is not enough. The way in from outside crosses an odd number of
// faces.
Task<bool> is_inside_crusher(const Mover& mover, Vec3d centre) {
  const collision::Body* body = mover.surroundings().moving().level().find(mover.ref()[&Ride::crusher]);
  if (body == nullptr || !body->bounds().contains({narrow(centre), narrow(centre)})) co_return false;
  collision::Asker asker = mover.asker_for(mover.ref()[&Ride::crusher]);
  Vec3d from = body->pose().to_world(widen(mover.ref()[&Ride::outside]));
  int crossings = 0;
  for (; crossings < kMostCrossings; ++crossings) {
    const Vec3f way = narrow(centre - from);
    const Contact face = co_await mover.ask(mover.seeing(asker).query(from, {0, 0}, way));
    if (!face.blocked()) break;
    from += widen(way * face.t + unit(way) * kPastFace);
  }
  if (crossings % 2 == 0) co_return false;
  // A sheet that has gone by leaves nothing on the far side.
  const collision::Box bounds = body->bounds();
  const Vec3f onward = unit(narrow(centre - from)) * length(bounds.high - bounds.low);
  const Contact far_side = co_await mover.ask(mover.seeing(asker).query(centre, {0, 0}, onward));
  co_return far_side.blocked();
}

}  // namespace

void crush(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion,
           const Vec3d& start) {
  const CharacterRef ref = mover.ref();
  const bool is_pinned = mover.is_walkable(hit.normal);
  ref[&Ride::sees] = is_pinned || ref[&Ride::crusher] != 0 ? collision::Filter::kOnlyFixed
                                                           : collision::Filter::all_but(hit.triangle->body);
  ref[&Block::asker].filter.bodies = ref[&Ride::sees];
  ref[&Ride::crusher] = hit.triangle->body;
  const Vec3d centre = start + Vec3d{0, 0, mover.capsule().axis / 2};
  ref.set(&Ride::outside,
          narrow(mover.surroundings().moving().passage(ref[&Ride::crusher]).from.to_local(centre)));
  if (is_pinned) mover.placement() = Placement::kPinned;
  report_contact(mover, THRONG_EVENT_CRUSHED, hit, contact, motion);
}

void end_crush(CharacterRef ref) {
  ref[&Ride::crusher] = 0;
  ref.set(&Ride::outside, {});
  ref[&Block::asker].filter.bodies = ref[&Ride::sees] = collision::Filter::kAll;
  if (ref[&Block::placement] != Placement::kArrived) ref[&Block::placement] = Placement::kDisturbed;
}

Task<> try_release(const Mover& mover) {
  collision::Asker asker = mover.asker_for(collision::Filter::kAll);
  const Mover seeing_all = mover.seeing(asker);
  std::optional<Vec3f> push = Vec3f{};
  const Contact overlap = co_await mover.ask(seeing_all.query(mover.origin(), mover.capsule(), {}));
  if (overlap.blocked()) push = co_await push_out(seeing_all, overlap);
  // A long push would pop it out over the top of whatever holds it.
  if (!push || length(*push) > mover.radius()) co_return;
  const bool is_inside = co_await is_inside_crusher(mover, mover.centre() + widen(*push));
  if (is_inside) co_return;
  mover.move_by(*push);
  end_crush(mover.ref());
}

}  // namespace throng::engine
