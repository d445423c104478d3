// Finding a roster's columns by their headings, and reading their cells.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exports/spreadsheet.hpp"

namespace arbiter::exports {

// Headings that mean the same, the best first.
using Headings = std::vector<std::string>;

namespace column {

inline const Headings own_id = {"ID",         "Student ID",        "User ID",
                                "Identifier", "Roster identifier", "Canvas ID"};
inline const Headings school_id = {"SIS User ID", "SID", "ID number", "Student number",
                                   "Student ID"};
inline const Headings user_name = {"Username", "SIS Login ID", "Login", "Login ID", "NetID"};
inline const Headings github_name = {"GitHub username", "GitHub"};
inline const Headings email_address = {"Email address", "Email"};
inline const Headings full_name = {"Name", "Full name", "Student", "Student name"};
inline const Headings first_name = {"First name", "Given name"};
inline const Headings last_name = {"Last name", "Surname", "Family name"};

}  // namespace column

// Equal for headings that differ only in letter case, spaces and punctuation.
std::string heading_key(std::string_view heading);

class RosterColumns {
 public:
  explicit RosterColumns(const SheetRow& headings);

  [[nodiscard]] bool has(const Headings& headings) const;

  [[nodiscard]] std::string whole_cell(const SheetRow& row, const std::string& heading) const;

  // The first of these cells that is not empty.
  [[nodiscard]] std::string cell(const SheetRow& row, const Headings& headings) const;

  // The same, without what people add so that a spreadsheet keeps a number as it is.
  [[nodiscard]] std::string id(const SheetRow& row, const Headings& headings) const;

 private:
  [[nodiscard]] const std::size_t* place(const std::string& heading) const;

  std::map<std::string, std::size_t> places_;
};

// How many kinds of id and name the row would head. It is 0 without an id.
int rate_headings(const SheetRow& row);

// A number from 0 to 1,000,000, with a decimal point or a decimal comma.
std::optional<double> decimal_in(std::string_view cell);

}  // namespace arbiter::exports
