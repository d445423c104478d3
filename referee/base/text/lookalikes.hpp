#pragma once

#include <set>
#include <string>
#include <string_view>

namespace arbiter {

// A few plain forms of a name. Two names that share one could be taken for each other: they differ
// only in letter case, width, spacing, invisible characters, or characters that Unicode lists as
// confusable, such as the Latin and the Cyrillic "a".
std::set<std::string> looks_of(std::string_view name);

// Whether each of the words is part of the name, whatever their letter case, width and accents.
bool holds_words(std::string_view name, std::string_view words);

}  // namespace arbiter
