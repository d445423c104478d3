#include "champion/pages.hpp"

#include <string>

#include <sys/mman.h>

#include <arbiter/error.hpp>

namespace arbiter::champion {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

void* map(std::size_t bytes) {
  void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) {
    throw Error(Error::Failed, "cannot allocate " + std::to_string(bytes >> 20) + " MB of memory");
  }
  return mapping;
}

}  // namespace

Pages::Pages(std::size_t bytes)
    : mapping_(map(bytes + 2 * huge_page), Unmap{bytes + 2 * huge_page}),
      start_(mapping_.get()),
      bytes_(bytes) {
  std::size_t space = mapping_.get_deleter().bytes;
  std::align(huge_page, bytes, start_, space);
  madvise(start_, space, MADV_HUGEPAGE);
}

void Pages::Unmap::operator()(void* mapping) const { munmap(mapping, bytes); }

}  // namespace arbiter::champion
