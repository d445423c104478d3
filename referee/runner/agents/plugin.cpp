#include "agents/plugin.hpp"

#include <arbiter/text.hpp>

#include "agents/hosted_agent.hpp"
#include "agents/player_resolver.hpp"
#include "files/files.hpp"
#include "traces/backtrace.hpp"

namespace arbiter {
namespace {

constexpr std::size_t max_remembered = 1000;

// In a build folder, the data of the plugins that we ship is reached through links.
Links links_for(const std::filesystem::path& plugin, const HostSettings& settings) {
  const bool trusted = settings.trusted || plugin.parent_path() == shipped_plugins();
  return trusted ? Links::Anywhere : Links::Inside;
}

}  // namespace

const std::filesystem::path& shipped_plugins() {
  static const auto folder = installation() / "lib/arbiter/plugins";
  return folder;
}

Plugin::Plugin(std::filesystem::path path, const HostSettings& host_settings)
    : path_(std::move(path)), host_settings_(host_settings) {}

const PluginFacts& Plugin::facts(const std::string& subject) {
  const std::scoped_lock lock(mutex_);
  if (!library_) load();
  if (fault_) {
    throw Error(Error::BadData,
                traces::with_backtrace(subject + " " + fault_->reason, fault_->backtrace));
  }
  return facts_;
}

void Plugin::load() {
  auto library =
      std::make_shared<const Library>(Library::read(path_, links_for(path_, host_settings_)));
  PlayerLog log(1024);
  PlainWaiter waiter;
  HostProcess host(*library, host_settings_, log);
  HostReply reply = host.load(waiter);
  fault_ = std::move(reply.fault);
  if (fault_) host.explain(*fault_);
  if (fault_) fault_->reason = with_last_line("does not load: it " + fault_->reason, log.take());
  facts_ = std::move(reply.facts);
  library_ = std::move(library);
}

PlayerHandle Plugin::player(PlayerFacts names, const OptionMap& options,
                            const SeatAssignment& assignment, const std::string& subject) {
  require_plays(facts(subject).games, assignment, subject);
  try_once(options, assignment, subject);
  names.content_hash = library_->content_hash;
  // A host that was set up in a special way must not be shared with other people's games.
  names.shipped = path_.parent_path() == shipped_plugins() && !host_settings_.before_loading;
  const auto tuner = [library = library_, options,
                      host_settings = host_settings_](OptionMap changed) -> AgentMaker {
    changed.insert(options.begin(), options.end());
    return [=] { return std::make_unique<HostedAgent>(library, changed, host_settings); };
  };
  return make_player(std::move(names), tuner({}), tuner);
}

void Plugin::try_once(const OptionMap& options, const SeatAssignment& assignment,
                      const std::string& subject) {
  std::tuple trial{assignment.rules->name + assignment.rules->source.hash, assignment.options,
                   options};
  if (const std::scoped_lock lock(mutex_); accepted_.contains(trial)) return;

  HostedAgent agent(library_, options, host_settings_);
  PlainWaiter waiter;
  const HostReply reply = agent.begin(assignment, waiter);
  if (reply.thrown && !options.empty()) {
    throw Error(Error::Invalid, subject + " cannot start: " + *reply.thrown);
  }
  if (reply.fault) {
    const std::string reason = reply.thrown ? "cannot start: " + *reply.thrown
                                            : with_last_line(reply.fault->reason, agent.take_log());
    throw Error(Error::BadData,
                traces::with_backtrace(subject + " " + reason, reply.fault->backtrace));
  }

  const std::scoped_lock lock(mutex_);
  if (accepted_.size() >= max_remembered) accepted_.clear();
  accepted_.insert(std::move(trial));
}

std::shared_ptr<Plugin> PluginCache::at(const std::filesystem::path& path) {
  std::string version = Library::version_of(path, links_for(path, host_settings_));
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= max_remembered && !entries_.contains(path)) entries_.clear();
  Entry& entry = entries_[path];
  if (entry.version != version) {
    entry = {std::move(version), std::make_shared<Plugin>(path, host_settings_)};
  }
  return entry.plugin;
}

}  // namespace arbiter
