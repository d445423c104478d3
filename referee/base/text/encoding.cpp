#include "text/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <arbiter/error.hpp>

#include "text/icu.hpp"

namespace arbiter {
namespace {

std::int32_t icu_length(std::string_view text) { return static_cast<std::int32_t>(text.size()); }

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

// One such character is enough, so that a file that mixes encodings is refused and not misread.
bool has_utf8_beyond_ascii(std::string_view bytes) {
  const auto text = unicode_of(bytes);
  return std::any_of(text.getBuffer(), text.getBuffer() + text.length(),
                     [](char16_t unit) { return unit >= 0x80 && unit != u'\ufffd'; });
}

}  // namespace

void TextDecoder::choose_encoding(std::string_view& block) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* name =
      at_start_ ? ucnv_detectUnicodeSignature(block.data(), icu_length(block), &mark, &status)
                : nullptr;
  if (name == nullptr) name = has_utf8_beyond_ascii(block) ? "UTF-8" : "windows-1252";
  block.remove_prefix(static_cast<std::size_t>(mark));
  converter_.reset(ucnv_open(name, &status), ucnv_close);
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  require_icu(status);
}

std::string TextDecoder::convert(std::string_view block, bool is_last) {
  if (block.empty()) block = "";  // ICU refuses a null pointer
  std::u16string units(block.size() + 2, u'\0');
  char16_t* end = units.data();
  const char* next = block.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &next, next + block.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  if (U_FAILURE(status) != 0) {
    status = U_ZERO_ERROR;
    throw Error(Error::BadData, std::string("the text seems to be ") +
                                    ucnv_getName(converter_.get(), &status) +
                                    ", but is damaged or mixes encodings; save it again as UTF-8");
  }
  // UnicodeString would give an empty text if memory ran out.
  const auto count = static_cast<std::int32_t>(end - units.data());
  std::int32_t size = 0;
  u_strToUTF8(nullptr, 0, &size, units.data(), count, &status);
  std::string text(static_cast<std::size_t>(size), '\0');
  status = U_ZERO_ERROR;
  u_strToUTF8(text.data(), size, nullptr, units.data(), count, &status);
  require_icu(status);
  return text;
}

std::string TextDecoder::decode(std::string_view block, bool is_last) {
  if (!converter_ && !is_ascii(block)) choose_encoding(block);
  at_start_ = false;
  std::string text = converter_ ? convert(block, is_last) : std::string(block);
  std::size_t length = 0;
  for (const char c : text) {
    const bool ends_crlf = std::exchange(after_carriage_return_, c == '\r') && c == '\n';
    if (!ends_crlf) text[length++] = c == '\r' ? '\n' : c;
  }
  text.resize(length);
  return text;
}

std::string normalize_text(std::string_view bytes) { return TextDecoder().decode(bytes, true); }

std::string fold_width(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const compatibility = icu::Normalizer2::getNFKCInstance(status);
  require_icu(status);
  std::string folded;
  return compatibility->normalize(unicode_of(text), status).toUTF8String(folded);
}

}  // namespace arbiter
