#include "tests/soak/trips/report.h"

#include <array>
#include <iomanip>
#include <sstream>

namespace throng::test {
namespace {

constexpr std::array kCauseWords{"no cause", "no way",  "no ground", "off the mesh",
                                 "blocked",  "too far", "gone"};

std::ostream& operator<<(std::ostream& out, const Vec3d& v) {
  return out << '[' << v.x << ", " << v.y << ", " << v.z << ']';
}

}  // namespace

std::string describe_failures(const Trial& trial) {
  if (trial.failures.empty()) return {};
  const Site& site = trial.site;
  std::ostringstream out;
  out << "seed " << trial.seed << ": " << trial.failures.size() << " of " << trial.trip_count
      << " failed, with radius " << site.profile.radius << ", half_height " << site.profile.half_height
      << " and step_height " << site.profile.step_height << " at " << site.tick_rate << " Hz\n"
      << std::fixed << std::setprecision(1);
  for (const Trip& trip : trial.failures) {
    out << "  " << trip.start << " (" << site.name_at(trip.start) << ") to " << trip.goal << " ("
        << site.name_at(trip.goal) << ") ended at " << trip.end << " (" << site.name_at(trip.end)
        << "): " << kCauseWords.at(trip.cause) << '\n';
  }
  return out.str();
}

std::string scenario_of(const Site& site, const std::vector<Trip>& trips) {
  const throng_profile_def& profile = site.profile;
  std::ostringstream out;
  out << std::setprecision(17) << R"({"duration": )" << kTripSeconds << R"(, "tick_rate": )" << site.tick_rate
      << ",\n"
      << R"("profiles": {"default": {"radius": )" << profile.radius << R"(, "half_height": )"
      << profile.half_height << R"(, "step_height": )" << profile.step_height << R"(, "walk_speed": )"
      << profile.walk_speed << R"(, "leave_ledges": false, "collide_characters": false}},)" << '\n'
      << R"("characters": [)";
  for (const Trip& trip : trips) {
    out << (&trip == trips.data() ? "\n" : ",\n") << R"({"position": )" << trip.start
        << R"(, "goals": [{"point": )" << trip.goal << R"(, "reach": )" << kTripReach << "}]}";
  }
  out << "],\n"
      << R"("level": [{"position": )" << site.position << R"(, "triangles": [)";
  for (std::size_t i = 0; i < site.mesh.triangle_count(); ++i) {
    const auto [a, b, c] = site.mesh.triangle(i);
    out << (i == 0 ? "\n[" : ",\n[") << a << ", " << b << ", " << c << ']';
  }
  out << "]}]}\n";
  return out.str();
}

}  // namespace throng::test
