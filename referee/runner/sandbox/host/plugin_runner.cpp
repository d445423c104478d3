#include "sandbox/host/plugin_runner.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include <boost/dll/shared_library.hpp>
#include <dlfcn.h>
#include <sys/socket.h>

#include <arbiter/detail/abi.hpp>

#include "sandbox/host/reporter.hpp"
#include "sandbox/host/services.hpp"

namespace arbiter::host {
namespace {

using detail::borrow;

template <typename Strings>
void borrow_all(const Strings& texts, std::vector<ArbiterText>& borrowed) {
  borrowed.clear();
  for (const auto& text : texts) borrowed.push_back(borrow(text));
}

std::vector<ArbiterOption> pair_up(const Texts& texts) {
  std::vector<ArbiterOption> options;
  for (std::size_t at = 0; at + 1 < texts.size(); at += 2) {
    options.push_back({borrow(texts[at]), borrow(texts[at + 1])});
  }
  return options;
}

// Why the loader refused `path`, which Boost.DLL keeps to itself.
std::string loader_complaint(const std::string& path) {
  const char* said = ::dlerror();
  std::string_view complaint = said != nullptr ? said : "the loader refused it";
  if (complaint.starts_with(path + ": ")) complaint.remove_prefix(path.size() + 2);
  return std::string(complaint);
}

class PluginRunner {
 public:
  Report operator()(const Load& load) {
    const std::string path(load.path);
    boost::dll::fs::error_code error;
    library_.load(path, boost::dll::load_mode::rtld_now, error);
    if (error) return refuse("is not a library that can be loaded: " + loader_complaint(path));
    if (!library_.has("arbiter_plugin")) {
      return refuse("exports no arbiter_plugin: its source lacks ARBITER_PLAYER(...)");
    }
    plugin_ = library_.get<const ArbiterPlugin*()>("arbiter_plugin")();
    return inspect();
  }

  Report operator()(const Begin& begin) {
    if (created_ && plugin_->destroy != nullptr) plugin_->destroy(player_);
    history_.clear();
    const auto game_options = pair_up(begin.game_options);
    const auto options = pair_up(begin.options);
    const ArbiterSetup setup{
        sizeof(ArbiterSetup), begin.seat,     borrow(begin.game), game_options.data(),
        game_options.size(),  options.data(), options.size(),     borrow(begin.data_directory)};
    services_.begin_call();
    if (plugin_->create != nullptr) {
      player_ = plugin_->create(&setup, services_.table());
    } else if (!options.empty()) {
      return Threw{"it takes no options"};
    }
    created_ = true;
    return services_.outcome(false);
  }

  Report operator()(const HistoryDelta& delta) {
    history_.resize(delta.kept);
    history_.insert(history_.end(), delta.added.begin(), delta.added.end());
    return Done{};
  }

  Report operator()(const Ask& ask) {
    services_.begin_call(fair_share(ask));
    (*this)(ask.history);
    borrow_all(history_, history_texts_);
    borrow_all(ask.legal_moves, legal_texts_);
    const ArbiterTurn turn{sizeof(ArbiterTurn),   borrow(ask.view),
                           history_texts_.data(), history_texts_.size(),
                           legal_texts_.data(),   legal_texts_.size(),
                           ask.time_left_us,      ask.increment_us,
                           ask.move_limit_us,     ask.seed};
    if (ask.analysis) {
      analysis_->analyze(player_, &turn, services_.table(), Services::score_sink());
    } else {
      plugin_->choose(player_, &turn, services_.table());
    }
    return services_.outcome(!ask.analysis);
  }

 private:
  Report refuse(std::string reason) {
    refusal_ = std::move(reason);
    return Failed{refusal_};
  }

  Report inspect() {
    constexpr std::size_t longest_text = 300;
    if (plugin_ == nullptr) return refuse("returned nothing from arbiter_plugin");
    if (plugin_->abi_version != ARBITER_ABI_VERSION) {
      return refuse("was built for version " + std::to_string(plugin_->abi_version) +
                    " of the plugin ABI, and this is version " +
                    std::to_string(ARBITER_ABI_VERSION) + ": build it again");
    }
    if (plugin_->size < sizeof(ArbiterPlugin) || plugin_->choose == nullptr) {
      return refuse("returned an incomplete ArbiterPlugin: it needs its size and `choose`");
    }
    if (plugin_->extension != nullptr) {
      analysis_ = static_cast<const ArbiterAnalysis*>(plugin_->extension(borrow(ARBITER_ANALYSIS)));
    }
    return Loaded{detail::text(plugin_->games).substr(0, longest_text),
                  detail::text(plugin_->description).substr(0, longest_text), analysis_ != nullptr};
  }

  boost::dll::shared_library library_;
  const ArbiterPlugin* plugin_ = nullptr;
  const ArbiterAnalysis* analysis_ = nullptr;
  Services services_;
  void* player_ = nullptr;
  bool created_ = false;
  std::string refusal_;
  std::vector<std::string> history_;
  std::vector<ArbiterText> history_texts_;
  std::vector<ArbiterText> legal_texts_;
};

}  // namespace

// Being noexcept, it hands whatever a plugin throws to the handler of report_crashes.
[[noreturn]] void run_plugin() noexcept {
  static std::array<char, largest_frame> buffer;
  PluginRunner runner;
  std::ignore = std::atexit(trace_failure);
  while (true) {
    const ssize_t size =
        TEMP_FAILURE_RETRY(::recv(channel_descriptor, buffer.data(), buffer.size(), 0));
    if (size <= 0) std::_Exit(EXIT_FAILURE);
    const auto request =
        FrameReader::decode<Request>({buffer.data(), static_cast<std::size_t>(size)});
    errno = 0;
    const Report outcome = std::visit(runner, request);
    std::cout.flush();
    reply(outcome);
  }
}

}  // namespace arbiter::host
