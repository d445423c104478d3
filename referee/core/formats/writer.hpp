#pragma once

#include <filesystem>
#include <string_view>

#include "files/draft_file.hpp"
#include "formats/format.hpp"

namespace arbiter::formats {

// Writes games to a file one at a time, keeping none in memory. Until `commit`, and for good
// without it, the file is as it was.
class Writer {
 public:
  // The extension picks the format. Throws at once if the format is unknown or cannot hold games of
  // `rules`
  // with these options (Error::Invalid), or if the file cannot be written.
  Writer(const RulesRegistry& registry, const std::filesystem::path& path,
         const Rules* rules = nullptr, const OptionMap& options = {});

  void write(const v1::GameRecord& record) { file_.append(to_text(*registry_, record, format_)); }

  void commit() { file_.commit(); }

 private:
  const RulesRegistry* registry_;
  Format format_;
  DraftFile file_;
};

}  // namespace arbiter::formats
