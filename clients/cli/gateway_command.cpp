#include "cli/gateway_command.hpp"

#include <csignal>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "formats/format.hpp"
#include "game/time_control.hpp"

namespace arbiter::cli {
namespace {

constexpr const char* telnet_group = "Telnet";

void add_count_flag(CLI::App& command, const std::string& name, std::size_t& count, int least,
                    const std::string& help) {
  command.add_option(name, count, help + " [" + std::to_string(count) + "]")
      ->check(CLI::Range(least, 1 << 24).description(""))
      ->type_name("N")
      ->group(telnet_group);
}

void add_time_flag(CLI::App& command, const std::string& name, Duration& time,
                   const std::string& help) {
  const auto read = [&time](const std::string& text) { time = parse_duration(text); };
  command.add_option_function<std::string>(name, read, help + " [" + format_duration(time) + "]")
      ->type_name("TIME")
      ->group(telnet_group);
}

void check_difficulties(const gateway::Settings& settings,
                        const ResolverSettings& resolver_settings) {
  if (settings.players.empty()) return;
  PlayerResolver resolver(resolver_settings);
  const Rules& rules = formats::othello_rules(known_rules());
  for (const auto& [difficulty, player] : settings.players) {
    try {
      resolver.resolve(player, rules, complete_options(rules, {}));
    } catch (const Error& error) {
      throw error.at("--" + difficulty);
    }
  }
}

void run_gateway(GatewayFlags flags, const RefereeFlags& referee) {
  std::signal(SIGPIPE, SIG_IGN);
  interrupt_token();
  if (flags.address.empty()) flags.address = GatewayFlags::usual_address;
  const RefereeLink link(referee);
  std::optional<ResolverSettings> resolver;
  if (referee.address.empty()) resolver = complete(referee.local).resolver;
  const auto gateway = flags.open(link.connection(), resolver ? &*resolver : nullptr);
  announce("telnet", gateway->endpoint());
  wait_for_interrupt();
}

}  // namespace

void GatewayFlags::add_to(CLI::App& command) {
  command
      .add_option("--telnet", address,
                  std::string("Listen for the course protocol [") + usual_address + "]")
      ->type_name("HOST:PORT")
      ->group(telnet_group);
  command
      .add_option("--allow-remote", settings.allow_remote,
                  "A server that clients may have us play: a name or a CIDR block, and a port or "
                  "LOW-HIGH; may be repeated [loopback, if we listen only there]")
      ->type_name("HOST:PORT")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->group(telnet_group);
  for (const std::string difficulty : {"easy", "medium", "hard"}) {
    const auto map = [this, difficulty](const std::string& player) {
      settings.players[difficulty] = absolute_player(player);
    };
    command.add_option_function<std::string>("--" + difficulty, map, "Who plays as " + difficulty)
        ->type_name("PLAYER")
        ->group(telnet_group);
  }
  gateway::Limits& limits = settings.limits;
  add_count_flag(command, "--max-connections", limits.connections, 1, "Clients at once");
  add_count_flag(command, "--max-per-address", limits.connections_per_address, 1,
                 "Clients at once from one address");
  add_count_flag(command, "--max-line", limits.line_bytes, 32, "Bytes in a line");
  add_count_flag(command, "--max-queued", limits.queued_bytes, 4096,
                 "Bytes that may wait for a client to read them");
  add_time_flag(command, "--idle-timeout", limits.idle,
                "How long a client may say nothing, or wait for a partner");
  add_time_flag(command, "--remote-timeout", limits.remote,
                "How long another server may take to start a game, and for each move");
}

std::unique_ptr<gateway::Gateway> GatewayFlags::open(const Connection& referee,
                                                     const ResolverSettings* resolver) const {
  if (address.empty()) return nullptr;
  gateway::Settings complete_settings = settings;
  complete_settings.listen = Endpoint::parse(address);
  if (resolver != nullptr) check_difficulties(settings, *resolver);
  return std::make_unique<gateway::Gateway>(std::move(complete_settings), referee);
}

void add_gateway_command(CLI::App& app) {
  const auto flags = std::make_shared<GatewayFlags>();
  const auto referee = std::make_shared<RefereeFlags>();
  CLI::App& command = *app.add_subcommand("gateway", "Serve the course protocol for a referee");
  command.footer("Example: arbiter gateway --referee 127.0.0.1:7050 --telnet 127.0.0.1:7023");
  referee->add_to(command);
  flags->add_to(command);
  command.callback([flags, referee] { run_gateway(*flags, *referee); });
}

}  // namespace arbiter::cli
