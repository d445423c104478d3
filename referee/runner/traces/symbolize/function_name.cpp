#include "traces/symbolize/function_name.hpp"

#include <cstdlib>
#include <memory>
#include <string_view>

#include <boost/algorithm/string/erase.hpp>
#include <cxxabi.h>

namespace arbiter::traces {
namespace {

// The length of the operator's name that `text` begins with, or 0. Its signs are no brackets.
std::size_t operator_length(std::string_view text) {
  constexpr std::string_view word = "operator";
  if (!text.starts_with(word)) return 0;
  const std::string_view rest = text.substr(word.size());
  if (rest.starts_with("()") || rest.starts_with("[]")) return word.size() + 2;
  const std::size_t end =
      rest.starts_with(' ') ? rest.find_first_of("(<") : rest.find_first_not_of("+-*/%^&|~!=<>,");
  return end == std::string_view::npos ? text.size() : word.size() + end;
}

std::string without_brackets(std::string_view text) {
  std::string name;
  for (int depth = 0; !text.empty(); text.remove_prefix(1)) {
    if (const std::size_t length = operator_length(text); length > 0) {
      if (depth == 0) name += text.substr(0, length);
      text.remove_prefix(length - 1);
    } else if (std::string_view("<([").find(text.front()) != std::string_view::npos) {
      ++depth;
    } else if (std::string_view(">)]").find(text.front()) != std::string_view::npos) {
      --depth;
    } else if (depth == 0 && text.front() != ' ') {
      name += text.front();
    } else if (depth == 0 && text.starts_with(" const")) {
      text.remove_prefix(std::string_view("const").size());
    } else if (depth == 0 && text.size() > 1 && text[1] != '<' && text[1] != '&' &&
               text[1] != '[') {
      name.clear();  // it was the return type
    }
  }
  return name;
}

}  // namespace

std::string function_name(const std::string& symbol) {
  // What follows names a version, or a part that the compiler has split off, such as ".cold".
  std::string name = symbol.substr(0, symbol.find_first_of(".@"));
  if (name.starts_with("_Z")) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (demangled) name = demangled.get();
  }
  for (const char* noise : {"(anonymous namespace)::", "__cxx11::", "__interceptor_"}) {
    boost::erase_all(name, noise);
  }
  return without_brackets(name);
}

}  // namespace arbiter::traces
