#include "engine/crowd/strangers.h"

#include "engine/crowd/crowd.h"

namespace throng::engine {
namespace {

// Calls `visit(place, separation, across)` for all within `gap` (cm) that the character collides with, and
// perhaps for more, in no order, until it returns false.
template <class Visit>
bool for_each_collider(const Crowd& crowd, std::uint32_t own_place, float gap, Visit visit) {
  const PublishedRow& own = crowd.rows()[own_place];
  const Cylinder around =
      crowd.surroundings_of(own.rough_feet(), own.capsule.radius, own.capsule.height, gap);
  return crowd.search(around, [&](std::span<const std::uint32_t> found) {
    for (const std::uint32_t place : found) {
      const PublishedRow& other = crowd.rows()[place];
      if (place == own_place || other.role < kCollides || !own.notices(other)) continue;
      const Separation separation(own.capsule, other.capsule);
      if (!visit(place, separation, length(separation.offset) - separation.radii)) return false;
    }
    return true;
  });
}

}  // namespace

float Strangers::most_climb(std::size_t row) const {
  // With more than this on their way, it heeds only its neighbours. The count has no order.
  constexpr std::size_t kMostComers = 1024;
  const PublishedRow* rows = crowd->rows();
  const float grade = rows[reach->place[row]].grade;
  const float known = neighbours->hemmed_in.has(row) ? neighbours->range[row] : reach->contact[row];
  float most = Constraints::kEndless;
  std::size_t comers = 0;
  const bool saw_all =
      for_each_collider(*crowd, reach->place[row], reach->at(reach->fastest_pace),
                        [&](std::uint32_t other, const Separation<float>& separation, float across) {
                          if (!separation.is_within(reach->at(reach->paces[other]))) return true;
                          if (!separation.is_within(known) &&
                              separation.vertical_gap >= level_within(max(grade, rows[other].grade), across))
                            most = min(most, separation.vertical_gap / 2);
                          return ++comers <= kMostComers;
                        });
  return saw_all ? most : Constraints::kEndless;
}

bool Strangers::forbid_steep_climb(std::size_t row, float climb) const {
  if (!may_be_met(row, climb)) return false;
  const float known = reach->contact[row];
  return !for_each_collider(*crowd, reach->place[row], 2 * climb + reach->at(reach->fastest_pace),
                            [&](std::uint32_t other, const Separation<float>& separation, float across) {
                              return separation.vertical_gap <= known ||
                                     separation.vertical_gap >= 2 * climb ||
                                     across >= max(known, reach->at(reach->paces[other]));
                            });
}

std::optional<Strangers::Meeting> Strangers::first_met(std::size_t row, const Vec3f& moved,
                                                       const Vec3f& delta, float grazing) const {
  const PublishedRow* rows = crowd->rows();
  const float grade = rows[reach->place[row]].grade;
  const float gap = 2 * length(flat(moved + delta));
  std::optional<Meeting> first;
  for_each_collider(
      *crowd, reach->place[row], gap,
      [&](std::uint32_t other, const Separation<float>& separation, float across) {
        if (across <= 0 || !separation.is_within(gap) || separation.is_within(reach->contact[row]) ||
            separation.vertical_gap >= reach->rise[row] + level_within(max(grade, rows[other].grade), across))
          return true;
        const Vec3f toward = unit(separation.offset.level());
        const float approach = dot(toward, delta);
        const float room = max(across / 2 - dot(toward, moved), 0.0F);
        if (approach <= max(grazing, room)) return true;
        const float t = room / approach;
        if (!first || t < first->t || (t == first->t && rows[other].id < rows[first->other].id))
          first = Meeting{other, toward, t};
        return true;
      });
  return first;
}

}  // namespace throng::engine
