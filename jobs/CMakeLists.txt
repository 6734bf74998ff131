find_package(TBB REQUIRED)

add_library(throng_jobs STATIC arena.cpp reserve.cpp scheduler.cpp thread_limit.cpp)
target_link_libraries(throng_jobs PRIVATE TBB::tbb)
