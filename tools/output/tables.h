// The tables of `--people` and `--exits`. Each has one header, and then the rows of one run after another.
#pragma once

#include "tools/output/output_file.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

void write_people_header(OutputFile& file, const Scenario& scenario);
void write_people(OutputFile& file, const Simulation& simulation);

void write_exits_header(OutputFile& file, const Scenario& scenario);
void write_exits(OutputFile& file, const Simulation& simulation);

}  // namespace throng::tools
