// A run, described as data. docs/scenarios.md gives the file format.
#pragma once

#include <throng/throng.h>

#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/region.h"
#include "tools/scenario/mesh.h"

namespace throng::tools {

// s; of a run, so that any source in it may last as long.
inline constexpr double kMaxDuration = THRONG_MAX_DURATION;

// Times this close (s) are the same, whatever their decimal rounding.
inline constexpr double kSameTime = 1e-9;

struct Heightfield {
  std::uint32_t columns = 0;
  std::array<double, 2> spacing{};
  std::vector<float> heights;
  std::vector<std::uint8_t> holes;
};

// Geometry in a frame of its own, which bodies may share.
struct Shape {
  Mesh mesh;  // for a heightfield, the same triangles in the same order, with no area at its holes
  std::optional<Heightfield> heightfield{};
  bool is_solid = false;          // convex, closed and facing outward
  std::vector<Region> regions{};  // of a drawing
};

Shape shape_of(Heightfield field);

struct Body {
  Body(Shape own_shape, std::string where)
      : shape(std::make_shared<Shape>(std::move(own_shape))), origin(std::move(where)) {}
  Body(std::shared_ptr<const Shape> shared_shape, std::string where)
      : shape(std::move(shared_shape)), origin(std::move(where)) {}

  [[nodiscard]] bool moves() const { return velocity != Vec3d{} || yaw_rate != 0; }
  [[nodiscard]] bool is_there_at(double time) const {
    return time >= from - kSameTime && time < until - kSameTime;
  }
  [[nodiscard]] throng_pose pose_at(double time) const;
  // Between its own frame and the level's, at the start.
  [[nodiscard]] Vec3d to_level(const Vec3d& point) const;
  [[nodiscard]] Vec3d from_level(const Vec3d& point) const;
  // As it stands at the start. They face the same side under a mirroring scale.
  [[nodiscard]] std::array<Vec3d, 3> triangle(std::size_t i) const;
  [[nodiscard]] Mesh placed_mesh() const;

  std::shared_ptr<const Shape> shape;
  std::string origin;  // where it was written, for messages
  Vec3d scale{1, 1, 1};
  double yaw = 0;
  Vec3d position{};

  Vec3d velocity{};
  double yaw_rate = 0;
  double reverse_every = 0;           // s; 0 for never
  double from = 0, until = HUGE_VAL;  // s; when it is in the level

  std::uint32_t layer = 0, material = 0;
  bool allows_step_up = true;
  Vec3d surface_velocity{};  // before `yaw`
  double friction = 1;
};

struct Volume {
  throng_volume_def def;
  std::string origin;
};

struct Link {
  throng_link_def def;
  std::string origin;
};

struct Gate {
  throng_gate_def def;
  std::string origin;
};

// An area's whole state from a time on.
struct AreaChange {
  double at;  // s
  float cost;
  bool closed;
};

struct Area {
  throng_area_def def;
  std::vector<AreaChange> script;  // in order of time
  std::string origin;
};

// A file that `throng bake` wrote, or has yet to write.
struct SavedBake {
  std::filesystem::path file;
  std::string origin;
};

// A field of the API, and what to write to it.
struct Setting {
  throng_field field;
  std::optional<Vec3d> value;  // none stops a field being written in every tick
};

struct KnockBack {
  Vec3d displacement;
  double seconds;
};

struct Source {
  throng_motion_def def;
  std::vector<throng_curve_key> curve;
};

struct Command {
  double at = 0;  // s
  std::string origin{};
  std::vector<Setting> once{};
  std::vector<Setting> held{};  // written again in every tick, until changed
  std::optional<KnockBack> knock_back{};
  std::optional<Source> source{};
  std::optional<std::uint32_t> stop_source{};
};

// A character to follow. It is there at the start.
struct Quarry {
  std::size_t id;
  double reach;  // cm; 0 for the engine's default
  std::string origin;
};

// One of a group's last goals.
struct ExitUse {
  [[nodiscard]] bool is_timed() const { return from > 0 || until != HUGE_VAL; }
  [[nodiscard]] bool is_open_at(double time) const {
    return time >= from - kSameTime && time < until - kSameTime;
  }

  std::uint32_t exit;                 // among Scenario::exit_names
  double from = 0, until = HUGE_VAL;  // s; when it is open
};

struct Distribution {
  throng_distribution values{};
  throng_distribution_kind kind = THRONG_DISTRIBUTION_NORMAL;
  double shift = 0;  // added to each value
};

struct PartySize {
  std::uint32_t least, most;
};

// A single character or a crowd.
struct Group {
  std::size_t count = 1;
  std::size_t profile = 0;
  double yaw = 0;

  std::vector<Vec3d> places{};  // one each; if empty, they are picked at random inside `spawn_box`
  std::optional<Bounds> spawn_box{};
  std::uint64_t spawn_seed = 0;

  std::vector<Command> script{};  // in order of time
  std::optional<std::uint64_t> wander_seed{};

  std::vector<std::vector<throng_goal>> stages{};  // each waypoint, then the goals
  std::map<std::size_t, Quarry> quarries{};        // by stage, in place of its goals
  bool leaves = false;                             // on arrival
  std::optional<throng_distribution> speed{}, start_delay{};
  std::optional<double> rate{};  // a second, for a source, whose members enter one by one
  double from = 0;               // s; when a source begins
  std::string origin{};
  std::string name{};
  std::vector<ExitUse> exits{};  // one for each goal of the last stage, or for its quarry
  throng_distribution_kind speed_kind = THRONG_DISTRIBUTION_NORMAL;
  throng_distribution_kind start_delay_kind = THRONG_DISTRIBUTION_NORMAL;
  double start_delay_shift = 0;                 // s; added to each draw
  std::map<std::size_t, Distribution> waits{};  // s; by the stage that they follow
  std::optional<PartySize> party_size{};        // of a crowd
  std::optional<std::size_t> party{};           // of a character: the id of the first who names the same one
  Mesh spawn_floor{};  // if it has any triangles, places are picked on those, and not on the level's
};

// A line that people cross, or an area that they are in.
struct Measure {
  std::string name;
  Bounds place;  // a line runs from `low` to `high` as seen from above, between their heights
  bool is_line;
  double from = 0, until = HUGE_VAL;  // s
};

// Of what a scenario file has under one of its keys, whatever its layout and comments.
struct KeyDigest {
  std::string key;
  std::uint64_t digest;

  friend bool operator==(const KeyDigest&, const KeyDigest&) = default;
};

struct Scenario {
  double tick_rate = 60;
  double duration = 0;
  std::uint64_t seed = 0;  // of the run, which varies every draw
  std::optional<double> kill_z;
  std::vector<Body> level;
  std::vector<Volume> volumes;
  std::vector<Link> links;
  std::vector<Area> areas;
  std::vector<Gate> gates;
  std::optional<SavedBake> navigation;
  std::vector<Measure> measures;
  std::vector<throng_profile_def> profiles{throng_default_profile_def()};
  std::vector<std::string> profile_names{"default"};  // of those that a file gives, in the same order
  std::vector<Group> groups;                          // in order of id
  std::vector<std::string> exit_names;
  std::vector<KeyDigest> digests;  // of what decides the run, so that a saved one knows its own scenario
  std::vector<std::filesystem::path> files;  // that it was read from
};

// Crowds that share a seed and a box still get draws of their own.
std::uint64_t seed_of(const Scenario& scenario, const Group& group);
// For a draw that must not follow the group's places, speeds or delays. Each stage has waits of its own.
enum class Draw : std::uint8_t { kPartySize = 1, kWait };
std::uint64_t seed_of(const Scenario& scenario, const Group& group, Draw draw, std::size_t stage = 0);
// None unless the group wanders.
std::optional<std::uint64_t> wander_seed_of(const Scenario& scenario, const Group& group);

// A crowd that wanders a level for ten seconds. Whoever falls off it starts again.
Scenario wandering_crowd(Body level, std::size_t count);

}  // namespace throng::tools
