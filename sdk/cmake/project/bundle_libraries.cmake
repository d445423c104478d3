# CPack runs this before it packs. The archive gets copies of the shared libraries that its programs
# need, with their licences, so that it runs where those packages are missing or of another version.
# The C and C++ libraries stay the system's, since plugins are built against them there.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()

set(prefix ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
file(GLOB programs ${prefix}/bin/* ${prefix}/lib/arbiter/arbiter-symbolize
  ${prefix}/lib/arbiter/arbiter-rules-host)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|resolv|rt|gcc_s|stdc\\+\\+)\\.so")

file(MAKE_DIRECTORY ${prefix}/lib/arbiter/libraries ${prefix}/share/doc/arbiter/licences)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} file)
  file(COPY_FILE ${file} ${prefix}/lib/arbiter/libraries/${name})

  cmake_path(GET file FILENAME real_name)
  execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner
    COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  file(COPY_FILE /usr/share/doc/${package}/copyright
    ${prefix}/share/doc/arbiter/licences/${package})
endforeach()
