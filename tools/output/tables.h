// The tables of `--people` and `--exits`. Each has one header, and then the rows of one run after another.
#pragma once

#include "tools/output/output_file.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

void write_people_header(OutputFile& file, const Scenario& scenario);
// Among `peers`, of whom those that had no part in the run give no simulation.
void write_people(OutputFile& file, const Simulation* simulation, jobs::Peers& peers);

void write_exits_header(OutputFile& file, const Scenario& scenario);
std::string rows_of_exits(const Simulation& simulation);

}  // namespace throng::tools
