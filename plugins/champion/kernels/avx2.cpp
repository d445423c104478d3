#include "champion/kernels/avx2.hpp"

#include "champion/kernels/instantiate.hpp"

namespace arbiter::champion {

constinit const Kernel avx2_kernel = instantiate<Avx2Ops>("avx2");

}  // namespace arbiter::champion
