// The command line of `throng`, and of `throng-mpi`.
#pragma once

namespace throng::tools {

class Cluster;

// Returns the exit status. With a cluster, each of its ranks calls this, and the only command is `run`.
int run_command_line(int argc, char** argv, Cluster* cluster = nullptr);

}  // namespace throng::tools
