# How each system links the library.

if(MINGW)
  # Nothing needs the compiler's own DLLs beside it.
  add_link_options(-static)
endif()

# It exports only the names that start with throng_.
function(throng_set_up_library library version_script)
  if(NOT THRONG_SHARED)
    return()
  elseif(WIN32)
    target_compile_definitions(${library} PRIVATE THRONG_BUILDS_DLL)
    set_target_properties(${library} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
  elseif(APPLE)
    target_link_options(${library} PRIVATE LINKER:-exported_symbol,_throng_*)
  else()
    target_link_options(${library} PRIVATE LINKER:--version-script=${version_script})
    # TBB's workers outlive the last world. They would crash if a host, as Mono does at exit, could unload their code.
    target_link_options(${library} PRIVATE LINKER:-z,nodelete)
    if(THRONG_STANDALONE)
      target_link_options(${library} PRIVATE -static-libstdc++ -static-libgcc)
    endif()
  endif()
endfunction()
