// What the files that call ICU share.
#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <string_view>

#include <unicode/unistr.h>

#include <arbiter/error.hpp>

namespace arbiter {

inline void require_icu(UErrorCode status) {
  if (U_FAILURE(status) == 0) return;
  throw Error(Error::Failed, std::string("ICU failed: ") + u_errorName(status));
}

inline icu::UnicodeString unicode_of(std::string_view utf8) {
  auto text = icu::UnicodeString::fromUTF8({utf8.data(), static_cast<std::int32_t>(utf8.size())});
  if (text.isBogus() != 0) throw std::bad_alloc();
  return text;
}

}  // namespace arbiter
