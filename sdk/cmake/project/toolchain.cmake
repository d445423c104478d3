# How Arbiter itself is compiled, and where the results go.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)

# Most of the time to compile a file goes into library headers, so files share them in batches.
option(CMAKE_UNITY_BUILD "Compile each target's files in batches" ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# gold links faster than the default. mold is faster still, but Debian 12's can put thread-local
# data in an unmapped page, and a program that happens to have that layout does not start.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold HAVE_GOLD)
if(HAVE_GOLD)
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -fuse-ld=gold")
endif()
add_link_options(LINKER:--as-needed)

# The build folder has the layout of an installation, so a program finds its files in the same
# place beside itself in both.
set(ARBITER_PLUGIN_DIR lib/arbiter/plugins)
set(ARBITER_RULES_DIR lib/arbiter/rules)
set(ARBITER_SHARE_DIR share/arbiter)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
