#include "exports/student_id.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include <boost/algorithm/string/erase.hpp>

#include <arbiter/text.hpp>

#include "entries/tournament_source.hpp"
#include "text/encoding.hpp"

namespace arbiter::exports {
namespace {

std::vector<std::string> words_of(std::string_view name) {
  std::string text = lower_case(tournament::standard_name(name));
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  const auto words = split(text, " ");
  return {words.begin(), words.end()};
}

// Moodle leaves some characters out of a folder's name, and of "&amp;" only the first.
std::string as_moodle_folder(std::string name) {
  boost::erase_all(name, "amp;");
  std::erase_if(name, [](char c) {
    return std::string_view("&<>\"`|':\\/").find(c) != std::string_view::npos;
  });
  return join(split(name, " _-"), "-");
}

}  // namespace

StudentId::StudentId(IdKind id_kind, std::string_view id)
    : kind(id_kind), text(lower_case(tournament::standard_name(fold_width(trim(id))))) {
  if (kind == IdKind::Team) {
    text = join(words_of(text), "-");
  } else if (kind == IdKind::MoodleGroup) {
    text = as_moodle_folder(text);
  } else if (!text.empty() && text.find_first_not_of("0123456789") == std::string::npos) {
    text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
  }
}

std::string sorted_words(std::string_view name) {
  std::string text(name);
  std::erase(text, '\'');  // Moodle leaves it out of a file's name
  std::vector<std::string> words = words_of(text);
  std::ranges::sort(words);
  return join(words, "-");
}

}  // namespace arbiter::exports
