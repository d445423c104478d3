#include "text/encoding.hpp"

#include <memory>
#include <optional>
#include <string_view>

#include <iconv.h>

#include <arbiter/error.hpp>

namespace arbiter {
namespace {

std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", encoding),
                                                          iconv_close);
  std::string text(bytes.size() * 3, '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  iconv(converter.get(), &input, &input_left, &output, &output_left);
  if (input_left != 0) return std::nullopt;
  text.resize(text.size() - output_left);
  return text;
}

std::string decode(std::string& bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    if (auto text = to_utf8(bytes, "UTF-16")) return std::move(*text);
    throw Error(Error::BadData, "the text begins as UTF-16 but is damaged");
  }
  // Windows-1252 leaves five bytes undefined, and Latin-1 none.
  for (const char* encoding : {"UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
    if (auto text = to_utf8(bytes, encoding)) return std::move(*text);
  }
  throw Error(Error::BadData, "the text is in no known encoding");
}

}  // namespace

std::string normalize_text(std::string bytes) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  std::string text = decode(bytes);
  std::size_t length = 0;
  char previous = 0;
  for (std::size_t index = text.starts_with(mark) ? mark.size() : 0; index < text.size(); ++index) {
    const char c = text[index];
    if (c != '\n' || previous != '\r') text[length++] = c == '\r' ? '\n' : c;
    previous = c;
  }
  text.resize(length);
  return text;
}

}  // namespace arbiter
