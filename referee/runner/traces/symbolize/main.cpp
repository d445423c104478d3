// arbiter-symbolize: the functions, files and lines of addresses in programs and libraries.
//
//   arbiter-symbolize (--lines|--names FILE ADDRESS...)...
//
// A FILE of "-" is standard input, and --names reads only its symbols. For each call at an address,
// the innermost first, it prints the address's place among the arguments, the function, the file
// and the line, with tabs between them. The files are untrusted, so the referee runs it confined.
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <arbiter/text.hpp>

#include "traces/symbolize/function_name.hpp"

namespace arbiter::traces {
namespace {

constexpr int max_nesting = 500;
constexpr std::size_t max_inlined = 64;
constexpr std::size_t longest_field = 300;

struct Lookup {
  std::size_t index = 0;
  bool has_unit = false;
  Dwarf_Die unit{};
  std::vector<Dwarf_Die> functions{};  // the outermost first, and then those inlined in it
};

using Lookups = std::map<Dwarf_Addr, Lookup>;

// Calls `visit` with each lookup whose address is in the code of `entry`.
template <typename Visit>
void for_each_within(Dwarf_Die& entry, Lookups& lookups, const Visit& visit) {
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &start, &end)) > 0;) {
    if (start == 0) continue;  // the linker left that code out
    for (auto at = lookups.lower_bound(start); at != lookups.end() && at->first < end; ++at) {
      visit(at->second);
    }
  }
}

// dwarf_getscopes would miss a lambda, which is described inside a function whose code it is not
// in.
void find_functions(Dwarf_Die& parent, const Dwarf_Die& unit, Lookups& lookups, int depth) {
  Dwarf_Die entry{};
  if (depth == max_nesting || dwarf_child(&parent, &entry) != 0) return;
  do {
    const int tag = dwarf_tag(&entry);
    if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
      for_each_within(entry, lookups, [&](Lookup& lookup) {
        if (lookup.unit.addr != unit.addr) return;
        if (tag == DW_TAG_subprogram) lookup.functions.clear();
        if (lookup.functions.size() < max_inlined) lookup.functions.push_back(entry);
      });
    }
    find_functions(entry, unit, lookups, depth + 1);
  } while (dwarf_siblingof(&entry, &entry) == 0);
}

// An inline function is described by each unit that has it, and the first will do.
void search_units(Dwarf* debug, Lookups& lookups) {
  Dwarf_Die unit{};
  for (Dwarf_CU* at = nullptr;
       dwarf_get_units(debug, at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
    bool is_wanted = false;
    for_each_within(unit, lookups, [&](Lookup& lookup) {
      if (std::exchange(lookup.has_unit, true)) return;
      lookup.unit = unit;
      is_wanted = true;
    });
    if (is_wanted) find_functions(unit, unit, lookups, 0);
  }
}

const char* text_of(Dwarf_Die& entry, unsigned attribute) {
  Dwarf_Attribute found{};
  return dwarf_formstring(dwarf_attr_integrate(&entry, attribute, &found));
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned attribute) {
  Dwarf_Attribute found{};
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, attribute, &found), &number);
  return number;
}

std::string field(const char* text) {
  return text == nullptr ? "" : printable(std::string_view(text).substr(0, longest_field));
}

void print_call(const Lookup& lookup, const char* symbol, const char* file, Dwarf_Word line) {
  const std::string name = symbol == nullptr ? "" : function_name(symbol);
  std::cout << lookup.index << '\t' << field(name.c_str()) << '\t' << field(file) << '\t' << line
            << '\n';
}

void print_calls(Lookup& lookup, Dwarf_Addr address, const char* symbol) {
  Dwarf_Line* row = lookup.has_unit ? dwarf_getsrc_die(&lookup.unit, address) : nullptr;
  const char* file = row != nullptr ? dwarf_linesrc(row, nullptr, nullptr) : nullptr;
  int first_line = 0;
  if (row != nullptr) dwarf_lineno(row, &first_line);
  auto line = static_cast<Dwarf_Word>(first_line);
  if (lookup.functions.empty()) return print_call(lookup, symbol, file, line);

  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&lookup.unit, &files, nullptr);
  for (auto function = lookup.functions.rbegin(); function != lookup.functions.rend(); ++function) {
    const char* name = text_of(*function, DW_AT_linkage_name);
    if (name == nullptr && dwarf_tag(&*function) == DW_TAG_subprogram) name = symbol;
    print_call(lookup, name != nullptr ? name : text_of(*function, DW_AT_name), file, line);
    file = dwarf_filesrc(files, number_of(*function, DW_AT_call_file), nullptr, nullptr);
    line = number_of(*function, DW_AT_call_line);
  }
}

// Debug information is read from the file itself, and is not looked for anywhere else.
int find_no_other_file(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/,
                       Dwarf_Addr /*base*/, const char* /*file*/, const char* /*link*/,
                       GElf_Word /*checksum*/, char** /*found*/) {
  return -1;
}

void symbolize(const std::string& path, bool with_lines, Lookups lookups) {
  static constexpr Dwfl_Callbacks callbacks{.find_debuginfo = find_no_other_file};
  const std::unique_ptr<Dwfl, void (*)(Dwfl*)> session(dwfl_begin(&callbacks), dwfl_end);
  const int file = path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_NONBLOCK);
  if (!session || file < 0) return;
  Dwfl_Module* object = dwfl_report_elf(session.get(), "", path.c_str(), file, 0, true);
  if (object == nullptr || dwfl_report_end(session.get(), nullptr, nullptr) != 0) return;
  Dwarf_Addr bias = 0;
  if (Dwarf* debug = with_lines ? dwfl_module_getdwarf(object, &bias) : nullptr) {
    search_units(debug, lookups);
  }
  for (auto& [address, lookup] : lookups) {
    print_calls(lookup, address, dwfl_module_addrname(object, address));
  }
}

}  // namespace
}  // namespace arbiter::traces

int main(int argc, char** argv) {
  using namespace arbiter;
  // The referee's own limit does not hold under --trusted.
  constexpr rlim_t address_space = rlim_t{1} << 30U;
  const rlimit memory{address_space, address_space};
  ::setrlimit(RLIMIT_AS, &memory);

  const std::vector<std::string> words(argv + 1, argv + argc);
  std::size_t index = 0;
  for (auto word = words.begin(); words.end() - word >= 2;) {
    const bool with_lines = *word++ == "--lines";
    const std::string& path = *word++;
    traces::Lookups lookups;
    for (; word != words.end() && !word->starts_with("--"); ++word) {
      lookups[parse_number<Dwarf_Addr>(*word).value_or(0)].index = index++;
    }
    traces::symbolize(path, with_lines, std::move(lookups));
  }
}
