#include "tools/replay/replay_writer.h"

#include "tools/messages.h"
#include "tools/names.h"
#include "tools/replay/character_reader.h"
#include "tools/replay/json_vectors.h"
#include "tools/replay/markers.h"
#include "tools/replay/navigation_log.h"
#include "tools/replay/page_text.h"
#include "tools/replay/pooling.h"
#include "tools/replay/scenery.h"
#include "tools/replay/totals.h"
#include "tools/replay/viewer_page.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLargestPage = 49'500'000;
// Of the manifest, for what only the end of the run tells.
constexpr std::size_t kLateBytes = 10'000, kLateBytesPerLine = 40;

// The page works in floats, so its origin is near the action. It is whole metres, to keep the floor's grid
// true.
Vec3d origin_for(const Simulation& simulation) {
  Vec3d place{};
  if (!simulation.scenario().level.empty()) place = simulation.scenario().level[0].triangle(0)[0];
  struct First {
    Vec3d place;
    std::uint32_t id;
  };
  std::vector<First> firsts;
  if (!simulation.spawn_places().empty())
    firsts.push_back({simulation.spawn_places()[0], simulation.ids()[0]});
  simulation.peers().pool(firsts);
  if (!firsts.empty()) place = std::ranges::min_element(firsts, {}, &First::id)->place;
  return Vec3d{std::round(place.x / 1000), std::round(place.y / 1000), std::round(place.z / 1000)} * 1000;
}

Json describe_scenario(const Scenario& scenario, const Legs& legs, const Vec3d& origin, std::string& data) {
  Json manifest = pack_scenery(scenario, origin, data);
  manifest["origin"] = origin;
  manifest["tick_rate"] = scenario.tick_rate;
  manifest["columns"] = describe_columns();
  manifest["words"] = {
      {"mode", kModeNames}, {"locomotion", kLocomotionNames}, {"gait", kGaitNames}, {"stance", kStanceNames}};
  for (std::size_t i = 0; i < kProgressCount; ++i) manifest["words"]["progress"].push_back(progress_name(i));
  manifest["first_trouble"] = kFirstTrouble;
  manifest.update(legs.describe(origin));
  manifest.update(describe_markers(scenario, origin));
  return manifest;
}

// What the rest leaves for frames, which base64 makes a third longer.
std::size_t frame_budget(const Json& manifest, std::size_t other_data, const std::string& file) {
  constexpr std::size_t kLeastBudget = 1'000'000;
  const std::size_t rest = viewer_page().size() + script_safe_json(manifest).size() + other_data * 4 / 3 +
                           kLateBytes + manifest["lines"].size() * kLateBytesPerLine;
  if (rest + kLeastBudget > kLargestPage)
    throw BadInput(file, "cannot hold so many moving bodies, goals and lines in 50 MB; write a .csv");
  return (kLargestPage - rest) * 3 / 4;
}

}  // namespace

ReplayWriter::ReplayWriter(OutputFile& file, const std::string& title, const Simulation& simulation,
                           std::uint64_t every)
    : file_(file),
      origin_(origin_for(simulation)),
      legs_(simulation.scenario()),
      manifest_(describe_scenario(simulation.scenario(), legs_, origin_, data_)),
      film_({frame_budget(manifest_, data_.size() + most_navigation_bytes(simulation.scenario()),
                          file.path().string()),
             simulation.scenario().tick_rate, every, tick_count(simulation.scenario())}) {
  manifest_["title"] = title;
  manifest_["every"] = every;
}

void ReplayWriter::write(Simulation& simulation) {
  if (!last_tick_ || film_.wants_tick(simulation.ticks_done())) record(simulation);
}

void ReplayWriter::pin_the_troubled(std::span<const Glance> own, jobs::Peers& peers) {
  std::vector<std::uint32_t> ids;
  for (const Glance& glance : own) {
    if (is_trouble(glance.progress) && ids.size() < Film::kMostPinned && film_.would_pin(glance.id))
      ids.push_back(glance.id);
  }
  peers.pool(ids);
  std::ranges::sort(ids);
  for (const std::uint32_t id : ids) film_.pin(id);
}

void ReplayWriter::record(Simulation& simulation) {
  jobs::Peers& peers = simulation.peers();
  const std::vector<Glance> own = read_glances(simulation, legs_);
  Column totals = totals_of(own, simulation.measures(), peers);
  film_.expect_crowd_of(peers.total(own.size()));
  pin_the_troubled(own, peers);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < own.size(); ++row) {
    const Glance& glance = own[row];
    if (film_.wants_character(glance.id)) rows.push_back(row);
    // Someone who falls for ever must not take the camera and the map along.
    if (glance.is_falling && last_tick_) continue;
    crowd_bounds_ = crowd_bounds_.value_or(kNoBounds).with_point(glance.feet - origin_);
  }
  std::vector<Column> columns =
      columns_from(own, rows, simulation.scenario(), origin_, feet_nearby(own, peers));
  std::ranges::move(read_details(simulation, rows), std::back_inserter(columns));
  columns = rows_at_first_rank(std::move(columns), peers);
  last_tick_ = simulation.ticks_done();
  if (peers.rank() == 0) film_.add({simulation.ticks_done(), PackedFrame::of(columns), std::move(totals)});
  film_.thin_as(peers.poll(Film::Thinning{film_.stride(), film_.share()})[0]);
}

void ReplayWriter::finish(Simulation& simulation) {
  if (last_tick_ != simulation.ticks_done()) record(simulation);
  const Bounds crowd = pooled_bounds(crowd_bounds_, simulation.peers()).value_or(Bounds{});
  if (simulation.peers().rank() > 0) return;
  manifest_["characters"] = simulation.entered();
  manifest_["share"] = film_.share();
  manifest_["always_kept"] = Film::kAlwaysKept;
  manifest_["stride"] = film_.stride();
  manifest_["interrupted"] = simulation.ticks_done() < tick_count(simulation.scenario());
  manifest_["crowd_bounds"] = crowd;
  manifest_["extras"] = Json::array();
  for (const std::uint64_t id : film_.pinned()) {
    if (!film_.samples(id)) manifest_["extras"].push_back(id);
  }
  manifest_["totals"] = table_of_totals(film_, simulation.measures()).pack(data_);
  const NavigationSubject subject{simulation.scenario(), legs_, film_, origin_,
                                  origin_ + (crowd.low + crowd.high) * 0.5};
  manifest_["navigation"] = pack_navigation(subject, simulation.info().threads, data_);
  Json& frames = manifest_["frames"];
  for (const Film::Frame& frame : film_.frames()) {
    frames["ticks"].push_back(frame.tick);
    frames["counts"].push_back(frame.packed.rows);
    frames["at"].push_back(data_.size());
    data_ += frame.packed.bytes;
  }
  data_.append(sizeof(std::uint32_t), '\0');  // the page loads 32 bits at a time
  manifest_["data_bytes"] = data_.size();

  const std::string_view page = viewer_page();
  const std::size_t mark = page.find(kRecordingMark);
  file_.write(page.substr(0, mark));
  file_.write(R"(<script id="manifest" type="application/json">)" + script_safe_json(manifest_) +
              "</script>\n");
  file_.write(R"(<script id="data" type="application/octet-stream">)");
  file_.write(base64(data_));
  file_.write("</script>");
  file_.write(page.substr(mark + kRecordingMark.size()));
}

}  // namespace throng::tools
