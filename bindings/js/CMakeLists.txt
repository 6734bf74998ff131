# The library as one WebAssembly module, with none of Emscripten's JavaScript. src/index.ts supplies its imports.
set(header ${PROJECT_SOURCE_DIR}/engine/include/throng/throng.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nTHRONG_API[^(]*" exports "${declarations}")
list(TRANSFORM exports REPLACE ".*[ \n]throng_" _throng_)
list(JOIN exports , exports)

add_executable(throng_wasm progress.cpp)
target_link_libraries(throng_wasm PRIVATE throng)
set_target_properties(throng_wasm PROPERTIES OUTPUT_NAME throng SUFFIX .wasm)
target_link_options(throng_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sEXPORTED_FUNCTIONS=${exports},_throng_js_progress,_malloc,_free)
