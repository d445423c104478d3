// Limits that a process puts on itself and on all that it starts. None can be undone. Each
// function throws an Error if the kernel will not do it.
#pragma once

#include <cstdint>
#include <string_view>

#include "sandbox/host/frame.hpp"

namespace arbiter::host {

// Gives up root's powers, but for that of reading whatever Landlock allows, and all ways of
// gaining any.
void drop_privileges();

void limit_resource(int resource, std::uint64_t most);

// Afterwards no file can be opened but to read or run what is under `readable`, or under
// `writable`. A path that is empty or does not exist allows nothing.
void limit_files(const Texts& readable, std::string_view writable = {});

}  // namespace arbiter::host
