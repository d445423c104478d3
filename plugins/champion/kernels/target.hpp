#pragma once

// Code between CHAMPION_BEGIN_TARGET and CHAMPION_END_TARGET is compiled for the given instruction
// sets. Compiler flags would do that to the standard library's inline functions too, and the linker
// might then keep a copy that an older processor cannot run. So never include a header in between.

#define CHAMPION_PORTABLE "sse2"
#define CHAMPION_AVX2 "avx2,bmi,bmi2,lzcnt,popcnt"
#define CHAMPION_AVX512                                                                     \
  "avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx512vpopcntdq," \
  "avx512vbmi,avx512vbmi2"

#define CHAMPION_PRAGMA(text) _Pragma(#text)

#if !defined(__x86_64__)  // which has only the portable kernel
#define CHAMPION_BEGIN_TARGET(sets)
#define CHAMPION_END_TARGET
#elif defined(__clang__)
#define CHAMPION_BEGIN_TARGET(sets) \
  CHAMPION_PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#define CHAMPION_END_TARGET CHAMPION_PRAGMA(clang attribute pop)
#else
#define CHAMPION_BEGIN_TARGET(sets) \
  CHAMPION_PRAGMA(GCC push_options) CHAMPION_PRAGMA(GCC target(sets))
#define CHAMPION_END_TARGET CHAMPION_PRAGMA(GCC pop_options)
#endif

// The search is written once, as templates over a kernel. The build defines this for each file
// that instantiates it for a tuned kernel.
#ifndef CHAMPION_SEARCH_TARGET
#define CHAMPION_SEARCH_TARGET CHAMPION_PORTABLE
#endif
