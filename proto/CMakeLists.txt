# The messages alone: the server and the client find each method through its descriptor, so no
# gRPC code is generated and only two files include gRPC's headers.
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} arbiter/v1/*.proto)

set(generated)
foreach(proto IN LISTS protos)
  string(REPLACE ".proto" ".pb" stem ${CMAKE_CURRENT_BINARY_DIR}/${proto})
  add_custom_command(
    OUTPUT ${stem}.cc ${stem}.h
    COMMAND protobuf::protoc --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${proto}
    DEPENDS ${proto}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND generated ${stem}.cc)
endforeach()

add_library(arbiter_proto STATIC ${generated})
set_target_properties(arbiter_proto PROPERTIES UNITY_BUILD OFF)  # Its files share private names.
target_include_directories(arbiter_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(arbiter_proto PUBLIC protobuf::libprotobuf)

arbiter_stage(arbiter ${ARBITER_SHARE_DIR}/proto/arbiter)

# What the referee and its clients both do with the messages.
file(GLOB sources CONFIGURE_DEPENDS messages/*.cpp)
add_library(arbiter_messages STATIC ${sources})
target_include_directories(arbiter_messages PUBLIC .)
target_link_libraries(arbiter_messages PUBLIC arbiter_proto arbiter_sdk_headers)

# Protobuf's maps change their layout when they see ThreadSanitizer, and the system's library has
# not. The standard library must still see it.
if(ARBITER_SANITIZER STREQUAL thread)
  target_compile_options(arbiter_proto PUBLIC -U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()
