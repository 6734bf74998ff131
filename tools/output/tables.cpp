#include "tools/output/tables.h"

#include <algorithm>

#include "tools/output/csv_cells.h"
#include "tools/output/rows_in_order.h"

namespace throng::tools {
namespace {

constexpr int kTableDecimals = 3;

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

// Excel reads UTF-8 only after a byte-order mark, which trips some other programs. So it comes only if
// needed.
void write_header(OutputFile& file, bool has_only_ascii, std::string_view columns) {
  if (!has_only_ascii) file.write("\xEF\xBB\xBF");
  file.write(columns);
}

std::optional<double> if_passed(double time) {
  return time != Person::kNotYet ? std::optional(time) : std::nullopt;
}

void append_person(std::string& row, const Scenario& scenario, std::uint32_t id, const Person& person) {
  row.append(std::to_string(scenario.seed) + ',' + std::to_string(id) + ',');
  append_name(row, scenario.groups[person.group].name);
  row.append(person.party != 0 ? std::to_string(person.party) : "").push_back(',');
  for (const double value : {person.start.x, person.start.y, person.start.z}) append_cell(row, value, 1);
  if (person.exit != Person::kNoExit) {
    append_name(row, scenario.exit_names[person.exit]);
  } else {
    row.push_back(',');
  }
  for (const double time : {person.entered, person.set_off, person.arrived})
    append_optional_cell(row, if_passed(time), kTableDecimals);
  for (const double total : {person.distance / 100, person.queueing, person.waiting})
    append_cell(row, total, kTableDecimals);
  row.back() = '\n';
}

}  // namespace

void write_people_header(OutputFile& file, const Scenario& scenario) {
  write_header(file,
               std::ranges::all_of(scenario.exit_names, is_ascii) &&
                   std::ranges::all_of(scenario.groups, is_ascii, &Group::name),
               "seed,id,group,party,start_x_cm,start_y_cm,start_z_cm,exit,entered_s,set_off_s,arrived_s,"
               "distance_m,queueing_s,waiting_s\n");
}

void write_people(OutputFile& file, const Simulation* simulation, jobs::Peers& peers) {
  std::vector<std::pair<std::uint32_t, const Person*>> people;
  if (simulation != nullptr) {
    const Roster& roster = simulation->roster();
    for (std::size_t row = 0; row < roster.people.size(); ++row)
      people.emplace_back(roster.ids[row], &roster.people[row]);
    for (const auto& [id, person] : roster.departed) people.emplace_back(id, &person);
  }
  std::ranges::sort(people);
  std::vector<std::uint32_t> ids;
  ids.reserve(people.size());
  for (const auto& [id, person] : people) ids.push_back(id);
  write_rows_in_order(file, peers, ids, [&](std::size_t i, std::string& row) {
    append_person(row, simulation->scenario(), ids[i], *people[i].second);
  });
}

void write_exits_header(OutputFile& file, const Scenario& scenario) {
  write_header(file, std::ranges::all_of(scenario.exit_names, is_ascii),
               "seed,exit,count,first_s,last_s,flow_per_s\n");
}

std::string rows_of_exits(const Simulation& simulation) {
  std::string rows;
  const std::vector<Passages>& exits = simulation.measures().exits;
  for (std::size_t i = 0; i < exits.size(); ++i) {
    std::string row = std::to_string(simulation.scenario().seed) + ',';
    append_name(row, simulation.scenario().exit_names[i]);
    row.append(std::to_string(exits[i].count)).push_back(',');
    for (const std::optional<double> value : {exits[i].first(), exits[i].last(), exits[i].flow()})
      append_optional_cell(row, value, kTableDecimals);
    row.back() = '\n';
    rows += row;
  }
  return rows;
}

}  // namespace throng::tools
