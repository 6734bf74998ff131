#include "bench/ladder.h"

int main(int argc, char** argv) { return throng::bench::run_ladder(argc, argv, {}); }
