#include "traces/symbolizer.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <boost/algorithm/string/split.hpp>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "sandbox/tool.hpp"
#include "traces/backtrace.hpp"

namespace arbiter::traces {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_objects = 16;
constexpr std::size_t max_places = 512;  // of one trace
constexpr std::size_t max_known = 20'000;
constexpr std::size_t max_named_calls = 20'000;
constexpr std::size_t longest_cause = 100;
constexpr Duration time_to_look_up = std::chrono::seconds(3);

// What a plugin's own library is called here. arbiter-symbolize reads it from its standard input.
constexpr const char* the_plugin = "-";

// Where the player works, as the rest of a path that begins with its scratch folder. The player may
// have put a link to anywhere in its place, so nothing is opened or allowed by that name.
std::string inner_part(const SandboxPolicy& policy) {
  std::error_code absent;
  const bool is_inner =
      !policy.own_folder.empty() && policy.own_files.empty() &&
      fs::is_directory(fs::symlink_status(fs::path(policy.own_folder) / folder_above, absent));
  return is_inner ? std::string("/") + inner_folder : "";
}

std::string working_folder_of(const TracedProcess& process) {
  return process.scratch_folder + inner_part(process.policy);
}

// As the player spells them, which may be through a link or not.
std::vector<std::string> folders_of(const TracedProcess& process) {
  std::vector<std::string> folders;
  const auto add = [&](const std::string& folder, const std::string& rest) {
    if (folder.empty()) return;
    std::error_code absent;
    folders.insert(folders.end(), {folder + rest, fs::canonical(folder, absent).native() + rest});
  };
  add(process.scratch_folder, inner_part(process.policy));
  add(process.policy.own_folder, "");
  return folders;
}

// By a name that is the same in every game.
void rename_object(Call& call, const TracedProcess& process, const std::string& working_folder) {
  const std::string scratch = working_folder + '/';
  if (call.object == process.plugin_path) {
    call.object = the_plugin;
    call.is_library = false;
  } else if (scratch.size() > 1 && call.object.starts_with(scratch)) {
    call.object.replace(0, scratch.size(), "./");
  }
}

template <typename Place>
std::set<Place> unknown_places(const std::vector<Stack>& stacks,
                               const std::map<Place, std::vector<Call>>& known) {
  std::set<Place> wanted;
  std::set<std::string> objects;
  for (const Stack& stack : stacks) {
    for (const Call& call : stack.calls) {
      if (call.object.empty() || known.contains({call.object, call.address})) continue;
      if (objects.size() < max_objects) objects.insert(call.object);
      if (objects.contains(call.object) && wanted.size() < max_places) {
        wanted.emplace(call.object, call.address);
      }
    }
  }
  return wanted;
}

}  // namespace

void Symbolizer::explain(Fault& fault, std::string_view lines, const TracedProcess& process) {
  if (lines.empty()) return;
  Trace trace = read_trace(lines);
  fault.searches = std::move(trace.searches);
  if (!trace.cause.empty() && fault.ending == v1::ENDING_CRASH) {
    fault.reason += ": " + printable(trace.cause.substr(0, longest_cause));
  }
  const std::string working_folder = working_folder_of(process);
  for (Stack& stack : trace.stacks) {
    for (Call& call : stack.calls) {
      if (!call.object.empty()) rename_object(call, process, working_folder);
    }
    drop_library_calls(stack.calls);
  }
  name_calls(trace.stacks, process);
  fault.backtrace = backtrace_text(std::move(trace.stacks), folders_of(process));
}

void Symbolizer::name_calls(std::vector<Stack>& stacks, const TracedProcess& process) {
  const std::scoped_lock lock(mutex_);
  if (known_.size() > max_known) known_.clear();
  const auto wanted = unknown_places(stacks, known_);
  if (!wanted.empty() && !has_given_up_) look_up({wanted.begin(), wanted.end()}, process);

  std::size_t count = 0;
  for (Stack& stack : stacks) {
    std::vector<Call> named;
    for (Call& call : stack.calls) {
      const auto found = known_.find({call.object, call.address});
      const bool is_known = found != known_.end() && !found->second.empty();
      for (Call each : is_known ? found->second : std::vector{call}) {
        if (each.object == the_plugin) each.object.clear();
        if (++count <= max_named_calls) named.push_back(std::move(each));
      }
    }
    stack.calls = std::move(named);
  }
}

void Symbolizer::look_up(const std::vector<Place>& places, const TracedProcess& process) {
  std::vector<std::string> command{symbolizer_program()};
  std::string_view object;
  for (const auto& [file, address] : places) {
    if (file != std::exchange(object, file)) {
      command.insert(command.end(), {is_library_file(file) ? "--names" : "--lines", file});
    }
    command.push_back(std::to_string(address));
  }
  ToolRun run;
  const auto error = catch_error([&] {
    SandboxPolicy policy = symbolizer_policy(process.policy, process.scratch_folder);
    policy.working_folder = working_folder_of(process);
    run = run_tool(command, policy, time_to_look_up, {},
                   {.input = process.plugin_copy, .kept_at_each_end = max_trace_bytes});
  });
  if (error || !run.succeeded()) {
    has_given_up_ = !error || error->kind() == Error::OverLimit;
    log_info("a backtrace has no names: arbiter-symbolize {}", error ? error->what() : "failed");
    return;
  }

  for (const Place& place : places) known_[place];
  for (const std::string_view line : split(run.output, "\n")) {
    std::vector<std::string> fields;
    boost::split(fields, line, [](char c) { return c == '\t'; });
    const auto index = parse_number<std::size_t>(fields.front());
    if (fields.size() != 4 || !index || *index >= places.size()) continue;
    const Place& place = places[*index];
    known_[place].push_back({.function = fields[1],
                             .file = fields[2],
                             .line = parse_number<int>(fields[3]).value_or(0),
                             .is_library = is_library_file(place.first) ||
                                           is_library_file(fields[2]) || fields[1] == "_start",
                             .object = place.first});
  }
}

}  // namespace arbiter::traces
