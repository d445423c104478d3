# What an installation has beside the programs and the SDK, and the packages that CPack makes of it.

include(CMakePackageConfigHelpers)
set(version_file ${PROJECT_BINARY_DIR}/lib/cmake/Arbiter/ArbiterConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${version_file} DESTINATION lib/cmake/Arbiter)
arbiter_stage(sdk/cmake/ArbiterConfig.cmake lib/cmake/Arbiter/ArbiterConfig.cmake)

# Bash loads a completion by its program's name.
foreach(program arbiter arbiter-client arbiter-engine)
  install(FILES clients/cli/system/completion.bash
    DESTINATION share/bash-completion/completions RENAME ${program})
endforeach()
install(FILES clients/cli/system/arbiter.service DESTINATION lib/systemd/system)
install(PROGRAMS clients/python/bot.py DESTINATION ${ARBITER_SHARE_DIR}/python)
install(FILES README.md DESTINATION share/doc/arbiter)
install(DIRECTORY docs DESTINATION share/doc/arbiter)

# The archive brings libraries of its own. An RPATH, unlike a RUNPATH, also finds those that they need.
function(arbiter_find_libraries_in folder)
  set_target_properties(${ARGN} PROPERTIES
    INSTALL_RPATH "$ORIGIN/${folder}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  set_property(TARGET ${ARGN} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
endfunction()
arbiter_find_libraries_in(../lib/arbiter/libraries arbiter arbiter-client arbiter-engine arbiter-host)
arbiter_find_libraries_in(libraries arbiter-rules-host arbiter-symbolize)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME arbiter)
set(CPACK_PACKAGE_VENDOR Arbiter)
set(CPACK_PACKAGE_CONTACT "The Arbiter project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME arbiter-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Runs matches and tournaments between confined plugins, and lets people play them\n\
in a terminal, over telnet or in a browser.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# `arbiter plugin build` and `arbiter tournament` compile entries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, default-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, telnet")
include(CPack)
