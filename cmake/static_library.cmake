# Readies the static library for installing: one archive holds every layer, and its users link what those need.

get_property(kernel_objects GLOBAL PROPERTY THRONG_KERNEL_OBJECTS)
target_sources(throng PRIVATE ${kernel_objects})
foreach(layer engine collision jobs simd)
  target_sources(throng PRIVATE $<TARGET_OBJECTS:throng_${layer}>)
endforeach()

# A host written in C does not link these by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES runtime)

# throng-config.cmake finds these again on the host's machine.
set(needed)
if(NOT THRONG_STANDALONE)
  find_package(embree REQUIRED)
  find_package(TBB REQUIRED)
  set(needed embree TBB::tbb)
endif()
foreach(library ${needed} ${runtime})
  set_property(TARGET throng APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<INSTALL_INTERFACE:$<LINK_ONLY:${library}>>)
endforeach()

foreach(library ${needed})
  get_target_property(file ${library} LOCATION)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file STEM name)
  if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(APPEND THRONG_PC_LIBS -L${folder})
  endif()
  string(REGEX REPLACE "^lib" -l flag ${name})
  list(APPEND THRONG_PC_LIBS ${flag})
endforeach()
list(TRANSFORM runtime PREPEND -l)
list(APPEND THRONG_PC_LIBS ${runtime})
