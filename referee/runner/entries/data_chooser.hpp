// Finding the data that an entry's code names.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "entries/file_choice.hpp"

namespace arbiter::tournament {

// It throws Error::BadData if the code names a file that it may not have.
class DataChooser {
 public:
  explicit DataChooser(FileChoice& choice);

  // Keeps what the strings in a file of code name.
  void read_strings(const std::filesystem::path& file, const SourceText& text);

  // Brings back what was left out but is named anywhere, as in #include "build/table.h".
  void read_words(const std::filesystem::path& file);

  // In place of those two, for a file that lies among other authors'.
  void keep_namesakes();

  // Call it once all the files have been chosen.
  void note_missing_data();

 private:
  void keep_composed_names(const SourceText& text);
  void read_string(const std::filesystem::path& place);
  void read_other_spelling(const std::string& name, const std::filesystem::path& place);
  void read_string_above(const std::string& name);

  FileChoice& choice_;
  AuthorFolder& folder_;
  EntryFiles& chosen_;
  // The files that are no code, in the whole folder or else beside the main file, by their names in
  // lower case.
  std::map<std::string, std::filesystem::path> data_;
};

}  // namespace arbiter::tournament
