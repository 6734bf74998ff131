# Builds and tests the binding under Mono, the runtime of Unity's editor. scripts/check_packages does so under .NET.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
find_program(THRONG_MCS mcs REQUIRED)
find_program(THRONG_MONO mono REQUIRED)

set(out ${PROJECT_BINARY_DIR}/csharp)
file(MAKE_DIRECTORY ${out})
set(mcs ${THRONG_MCS} -langversion:latest -unsafe -optimize -warn:4 $<$<BOOL:${THRONG_WERROR}>:-warnaserror>)
file(GLOB sources CONFIGURE_DEPENDS Throng/Runtime/*.cs)
file(GLOB tests CONFIGURE_DEPENDS tests/*.cs)
add_custom_command(OUTPUT ${out}/Throng.dll COMMAND ${mcs} -target:library -out:${out}/Throng.dll ${sources}
                   DEPENDS ${sources} COMMAND_EXPAND_LISTS VERBATIM)
add_custom_command(OUTPUT ${out}/Tests.exe COMMAND ${mcs} -r:${out}/Throng.dll -out:${out}/Tests.exe ${tests}
                   DEPENDS ${out}/Throng.dll ${tests} COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(throng_csharp ALL DEPENDS ${out}/Tests.exe)

file(GLOB generator CONFIGURE_DEPENDS ../generator/*.py)
add_custom_command(
  OUTPUT layouts.c
  COMMAND Python::Interpreter -B -m bindings.generator --layouts ${CMAKE_CURRENT_BINARY_DIR}/layouts.c
  DEPENDS ${generator} ${PROJECT_SOURCE_DIR}/engine/include/throng/throng.h
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_executable(c_layouts layouts.c)
target_link_libraries(c_layouts PRIVATE throng::throng)
add_dependencies(throng_csharp c_layouts)

add_test(NAME csharp COMMAND ${THRONG_MONO} ${out}/Tests.exe $<TARGET_FILE:c_layouts>)
set_tests_properties(csharp PROPERTIES ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:throng>)
add_test(NAME generated COMMAND Python::Interpreter -B -m bindings.generator --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
