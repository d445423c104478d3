#include "champion/kernels/kernel.hpp"

#include <string>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::champion {

#ifdef __x86_64__
namespace {

bool has_avx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

bool has_avx512() {
  return has_avx2() && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd") &&
         __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vbmi2") &&
         __builtin_cpu_supports("avx512vbmi");
}

}  // namespace
#endif

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef __x86_64__
  if (has_avx512()) kernels.push_back(&avx512_kernel);
  if (has_avx2()) kernels.push_back(&avx2_kernel);
#endif
  kernels.push_back(&portable_kernel);
  return kernels;
}

const Kernel& fastest_kernel() {
  static const Kernel& fastest = *usable_kernels().front();
  return fastest;
}

const Kernel& find_kernel(std::string_view name) {
  std::string names;
  for (const Kernel* kernel : usable_kernels()) {
    if (kernel->name == name) return *kernel;
    names += (names.empty() ? "" : ", ") + std::string(kernel->name);
  }
  throw Error(Error::Invalid,
              "no kernel " + quote(name) + " runs on this processor; choose from " + names);
}

}  // namespace arbiter::champion
