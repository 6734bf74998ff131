# `cpack` puts the installed tree in one Debian package, or if it is standalone, in an archive.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Throng project" CACHE STRING "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION "Throng moves very many game-style characters at once. This package holds the
library, its C and C++ headers, and the throng command.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
# Dependencies come from what the binaries link, and packages built on this one get theirs the same way.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(THRONG_SHARED)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libembree-dev, libtbb-dev")
endif()

if(THRONG_STANDALONE)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  string(TOLOWER throng-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
endif()

include(CPack)
