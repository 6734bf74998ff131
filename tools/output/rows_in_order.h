// Writes the rows that several processes hold as one table, in order of id, and only a window of them at a
// time.
#pragma once

#include <functional>

#include "jobs/peers.h"
#include "tools/output/output_file.h"

namespace throng::tools {

// `ids` are this process's, and rise. `append_row(i, text)` adds the line for one. Only rank 0 writes.
void write_rows_in_order(OutputFile& file, jobs::Peers& peers, std::span<const std::uint32_t> ids,
                         const std::function<void(std::size_t, std::string&)>& append_row);

}  // namespace throng::tools
