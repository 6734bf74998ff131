# What `cmake --install` lays out. Every path in the tree is relative, so it can be moved afterwards.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(THRONG_PC_LIBS -lthrong)
if(NOT THRONG_SHARED)
  include(${CMAKE_CURRENT_LIST_DIR}/static_library.cmake)
endif()

install(TARGETS throng EXPORT throng INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/throng TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(THRONG_STANDALONE)
  if(THRONG_LICENCE_DIR)
    install(DIRECTORY ${THRONG_LICENCE_DIR}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
  endif()
  # A Unity package with its library, which is also a project for any other .NET host.
  set(csharp ${CMAKE_INSTALL_DATADIR}/throng/csharp)
  install(DIRECTORY bindings/csharp/Throng DESTINATION ${csharp} REGEX "Throng/(bin|obj)$" EXCLUDE)
  install(FILES bindings/csharp/Directory.Build.props DESTINATION ${csharp})
  if(THRONG_SHARED)
    install(FILES $<TARGET_FILE:throng> DESTINATION ${csharp}/Throng/Runtime/Plugins/${CMAKE_SYSTEM_PROCESSOR}
            RENAME $<TARGET_FILE_PREFIX:throng>throng${CMAKE_SHARED_LIBRARY_SUFFIX})
  endif()
endif()

if(THRONG_BUILD_TOOLS)
  if(THRONG_SHARED)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET throng_command APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib})
  endif()
  install(TARGETS throng_command)
endif()

# No release breaks the API, so any later version serves.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
write_basic_package_version_file(package/throng-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/throng-config.cmake.in package/throng-config.cmake @ONLY)
install(EXPORT throng NAMESPACE throng:: FILE throng-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/package/throng-config.cmake ${PROJECT_BINARY_DIR}/package/throng-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH THRONG_PC_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN THRONG_PC_LIBS " " THRONG_PC_LIBS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/throng.pc.in package/throng.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/throng.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
