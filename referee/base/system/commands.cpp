#include "system/commands.hpp"

#include <iterator>

#include <boost/version.hpp>

// Boost 1.86 moved this version of the library, and 1.88 made another the default.
#if BOOST_VERSION >= 108600
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1.hpp>
#else
#include <boost/process.hpp>
#endif

namespace arbiter {

namespace process = boost::process;

std::string find_command(const std::string& name, const std::vector<std::string>& more_folders) {
  auto folders = boost::this_process::path();
  folders.insert(folders.end(), more_folders.begin(), more_folders.end());
  return process::search_path(name, folders).string();
}

CommandRun run_command(const std::string& program, const std::vector<std::string>& arguments,
                       const std::function<bool(std::string_view name)>& is_withheld) {
  process::environment given = boost::this_process::environment();
  for (const auto& variable : boost::this_process::environment()) {
    if (is_withheld(variable.get_name())) given.erase(variable.get_name());
  }
  process::ipstream pipe;
  process::child child(process::exe(program), process::args(arguments), given,
                       process::std_in<process::null, (process::std_out & process::std_err)> pipe);
  std::string output(std::istreambuf_iterator<char>(pipe), {});
  child.wait();
  return {child.exit_code() == 0, std::move(output)};
}

}  // namespace arbiter
