find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# Debian 12 pairs pybind11 2.10 with NumPy 1.24. The module checks again at import, since NumPy may change later.
if(pybind11_VERSION VERSION_LESS 2.12)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import numpy; print(numpy.__version__)"
                  OUTPUT_VARIABLE numpy_version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(numpy_version VERSION_GREATER_EQUAL 2)
    message(FATAL_ERROR "pybind11 ${pybind11_VERSION} misreads the arrays of NumPy ${numpy_version}. "
                        "Set pybind11_DIR to pybind11 2.12 or later, or install \"numpy<2\".")
  endif()
endif()

# The build folder's python/ is a whole package, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/throng)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS throng/*.py throng/*.pyi throng/py.typed)
foreach(source IN LISTS sources)
  configure_file(${source} ${package} COPYONLY)
endforeach()

pybind11_add_module(throng_python NO_EXTRAS src/actions.cpp src/arrays.cpp src/bakes.cpp src/characters.cpp
                    src/crowds.cpp src/level.cpp src/module.cpp src/nav_queries.cpp src/queries.cpp
                    src/simulation.cpp src/snapshots.cpp src/triggers.cpp)
target_link_libraries(throng_python PRIVATE throng_tools)
# The time is spent in the library, so quick compiling matters more here.
target_compile_options(throng_python PRIVATE -O1)
set_target_properties(throng_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

if(SKBUILD)
  # A wheel's one binary holds the engine, and must not lend its symbols to another copy in the process.
  target_link_options(throng_python PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(throng_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS throng_python LIBRARY DESTINATION throng)
endif()

if(THRONG_BUILD_TESTS)
  add_test(NAME python COMMAND Python::Interpreter -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME example_evacuation COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/examples/evacuation.py)
  set_tests_properties(python example_evacuation PROPERTIES ENVIRONMENT
                       "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THRONG=$<TARGET_FILE:throng_command>")
endif()
