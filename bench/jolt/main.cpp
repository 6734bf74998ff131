#include "bench/jolt/crowd.h"
#include "bench/ladder.h"

int main(int argc, char** argv) {
  return throng::bench::run_ladder(argc, argv, {{"jolt", throng::bench::start_jolt_crowd}});
}
