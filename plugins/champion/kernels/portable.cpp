#include "champion/kernels/portable.hpp"

#include "champion/kernels/instantiate.hpp"

namespace arbiter::champion {

constinit const Kernel portable_kernel = instantiate<PortableOps>("portable");

}  // namespace arbiter::champion
