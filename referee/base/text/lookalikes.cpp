#include "text/lookalikes.hpp"

#include <cstdint>

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {

std::set<std::string> looks_of(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  const icu::Normalizer2* const folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status) != 0) {
    throw Error(Error::Failed, std::string("ICU failed: ") + u_errorName(status));
  }
  const auto skeleton = [&](const icu::UnicodeString& text) {
    icu::UnicodeString result;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
    return result;
  };
  auto written = icu::UnicodeString::fromUTF8({name.data(), static_cast<int32_t>(name.size())});
  written.findAndReplace(u'\u2800', u' ');  // the blank Braille pattern

  // This one stays the same when Unicode's tables change.
  std::set<std::string> looks{lower_case(name)};
  // A capital I is an i in another case, but looks like an l. So case is folded first, and last.
  for (const icu::UnicodeString& text : {written, skeleton(written)}) {
    std::string look;
    skeleton(folding->normalize(text, status)).toUTF8String(look);
    looks.insert(join(split(look), " "));
  }
  return looks;
}

}  // namespace arbiter
