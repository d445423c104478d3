// Turning the bytes of a text file into UTF-8.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace arbiter {

// Decodes one file, a block at a time, to UTF-8 with LF endings and no byte-order mark. The
// encoding is settled once: a byte-order mark names it. Without one, the first block that is not
// plain ASCII decides: UTF-8 if it has an accented character in UTF-8, and otherwise Windows-1252.
class TextDecoder {
 public:
  // That first block must end between two characters. Throws Error::BadData for bytes that the
  // encoding does not allow.
  std::string decode(std::string_view block, bool is_last);

 private:
  void choose_encoding(std::string_view& block);
  std::string convert(std::string_view block, bool is_last);

  std::shared_ptr<UConverter> converter_;  // none while all has been ASCII
  bool at_start_ = true;
  bool after_carriage_return_ = false;
};

// The same for a whole file.
std::string normalize_text(std::string_view bytes);

// UTF-8 with full-width letters, no-break spaces and their like replaced by the ordinary forms.
std::string fold_width(std::string_view text);

}  // namespace arbiter
