#include "text/lookalikes.hpp"

#include <algorithm>
#include <cstdint>

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <arbiter/text.hpp>

#include "text/icu.hpp"

namespace arbiter {
namespace {

std::string searchable(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const folding =
      icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, status);
  require_icu(status);
  icu::UnicodeString letters = folding->normalize(unicode_of(text), status);
  for (int32_t at = letters.length() - 1; at >= 0; --at) {
    const bool is_accent = letters.charAt(at) >= 0x300 && letters.charAt(at) <= 0x36f;
    if (is_accent) letters.remove(at, 1);
  }
  std::string plain;
  return letters.toUTF8String(plain);
}

}  // namespace

std::set<std::string> looks_of(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  const icu::Normalizer2* const folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  require_icu(status);
  const auto skeleton = [&](const icu::UnicodeString& text) {
    icu::UnicodeString result;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
    return result;
  };
  auto written = unicode_of(name);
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

bool holds_words(std::string_view name, std::string_view words) {
  const std::string whole = searchable(name);
  const std::string parts = searchable(words);
  return std::ranges::all_of(
      split(parts), [&](std::string_view part) { return whole.find(part) != std::string::npos; });
}

}  // namespace arbiter
