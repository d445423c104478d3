#pragma once

#include <clocale>

namespace arbiter {

// Makes UTF-8 this thread's encoding for as long as it lives. libarchive takes and gives names in
// that encoding, and drops those that it cannot hold.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(before_); }

 private:
  locale_t before_;
};

}  // namespace arbiter
