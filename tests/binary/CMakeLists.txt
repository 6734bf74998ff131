# These read ELF. scripts/windows looks at the DLL.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

get_property(kernel_objects GLOBAL PROPERTY THRONG_KERNEL_OBJECTS)
add_test(NAME symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols $<TARGET_FILE:throng> ${kernel_objects})

get_target_property(library_type throng TYPE)
if(library_type STREQUAL SHARED_LIBRARY)
  add_test(NAME abi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_abi ${CMAKE_C_COMPILER}
                            ${PROJECT_SOURCE_DIR}/engine/include/throng/throng.h $<TARGET_FILE:throng>)
endif()
