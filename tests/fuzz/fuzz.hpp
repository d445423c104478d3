#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <arbiter/error.hpp>

// Each target defines this. It refuses an input by throwing an arbiter::Error.
void fuzz(std::string_view input);

// For run_seeds.cpp.
inline int refused_inputs = 0;
// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file
extern "C" int count_refused_inputs() { return refused_inputs; }

inline void require(bool holds) {
  if (!holds) std::abort();
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const arbiter::Error&) {
    ++refused_inputs;
  }
  return 0;
}
