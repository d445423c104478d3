#include "champion/kernels/avx512.hpp"

#include "champion/kernels/instantiate.hpp"

namespace arbiter::champion {

constinit const Kernel avx512_kernel = instantiate<Avx512Ops>("avx512");

}  // namespace arbiter::champion
