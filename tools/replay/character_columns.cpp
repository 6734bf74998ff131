#include "tools/replay/character_columns.h"

#include <nlohmann/json.hpp>
#include <numbers>

#include "tools/replay/crowding.h"

namespace throng::tools {
namespace {

constexpr double kOnePerson = 1e4 / (std::numbers::pi * Crowding::kRadius * Crowding::kRadius);  // per m^2

// In the order that columns_from fills them.
constexpr auto kDerived = std::to_array<Heading>({{"id", 1},
                                                  {"x", kLengthUnit},
                                                  {"y", kLengthUnit},
                                                  {"z", kLengthUnit},
                                                  {"profile", 1},
                                                  {"leg", 1},
                                                  {"progress", 1},
                                                  {"density", kOnePerson},
                                                  {"radius", kLengthUnit},
                                                  {"layers", 1}});
constexpr std::size_t kColumnsOfGlance = 7;

}  // namespace

nlohmann::json describe_columns() {
  std::vector<Heading> headings(kDerived.begin(), kDerived.end());
  for (const RecordedField& field : kRecordedFields) {
    for (const char* name : field.names) {
      if (name != nullptr) headings.push_back({name, field.unit});
    }
  }
  return headings;
}

std::vector<Column> columns_from(std::span<const Glance> everyone, std::span<const std::size_t> rows,
                                 const Scenario& scenario, const Vec3d& origin, std::vector<Vec3d> feet) {
  feet.reserve(feet.size() + everyone.size());
  for (const Glance& glance : everyone) feet.push_back(glance.feet);
  const Crowding crowding(feet);

  std::vector<Column> columns(kDerived.size(), Column(rows.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Glance& glance = everyone[rows[i]];
    const throng_profile_def& profile = scenario.profiles[glance.profile];
    const Vec3d place = glance.feet - origin;
    const std::array<std::int32_t, kDerived.size()> derived{
        static_cast<std::int32_t>(glance.id),
        in_units(place.x, kLengthUnit),
        in_units(place.y, kLengthUnit),
        in_units(place.z, kLengthUnit),
        static_cast<std::int32_t>(glance.profile),
        static_cast<std::int32_t>(glance.leg),
        static_cast<std::int32_t>(glance.progress),
        crowding.around(glance.feet),
        in_units(profile.radius, kLengthUnit),
        (profile.foot_ik ? 1 : 0) | (profile.locomotion ? 2 : 0)};
    for (std::size_t k = 0; k < derived.size(); ++k) columns[k][i] = derived[k];
  }
  return columns;
}

std::vector<Glance> glances_in(const PackedFrame& frame, const Vec3d& origin) {
  const std::vector<Column> columns = frame.unpack(kColumnsOfGlance);
  std::vector<Glance> glances(frame.rows);
  for (std::size_t row = 0; row < frame.rows; ++row) {
    const auto whole = [&](std::size_t column) { return static_cast<std::uint32_t>(columns[column][row]); };
    const auto along = [&](std::size_t column) { return columns[column][row] * kLengthUnit; };
    glances[row] = {.feet = origin + Vec3d{along(1), along(2), along(3)},
                    .id = whole(0),
                    .profile = whole(4),
                    .leg = whole(5),
                    .progress = static_cast<Progress>(whole(6))};
  }
  return glances;
}

}  // namespace throng::tools
