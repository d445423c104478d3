#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <fmt/format.h>

#include "api/endpoint.hpp"
#include "api/server.hpp"
#include "api/tls_check.hpp"
#include "cli/commands.hpp"
#include "cli/gateway_command.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "crypto/digest.hpp"
#include "entries/arena_file.hpp"
#include "files/descriptor.hpp"
#include "formats/format.hpp"
#include "game/time_control.hpp"
#include "log/log.hpp"
#include "quota/descriptor_shares.hpp"
#include "text/encoding.hpp"
#include "threads/periodic_task.hpp"
#include "web/bridge/bridge.hpp"

namespace arbiter::cli {
namespace {

struct ServeFlags {
  std::string grpc;
  std::string http;
  std::vector<std::string> http_hosts;
  std::vector<std::string> trusted_proxies;
  std::string proxy_user_header;
  std::string token_file;
  std::string tls_certificate;
  std::string tls_key;
  RefereeSettings referee;
  TransportSettings transport;
  GatewayFlags telnet;

  // With no listener named, each takes its usual port. Otherwise only those named are started.
  void default_listeners() {
    if (!grpc.empty() || !telnet.address.empty() || !http.empty()) return;
    grpc = "127.0.0.1:7050";
    telnet.address = GatewayFlags::usual_address;
    http = "127.0.0.1:7080";
  }
};

// The token in `file`. If there is no such file, it is made, and only its owner can read it.
std::string operator_token(const std::filesystem::path& file) {
  const Descriptor made(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!made && errno == EEXIST) return read_token(file);
  const std::string line = unguessable_token() + "\n";
  if (!made || ::write(made.get(), line.data(), line.size()) != std::ssize(line)) {
    const int cause = errno;
    ::unlink(file.c_str());
    throw system_failure("cannot write " + printable(file.string()), cause);
  }
  return read_token(file);
}

TransportSettings transport_settings(const ServeFlags& flags) {
  TransportSettings settings = flags.transport;
  if (flags.grpc.empty() && flags.http.empty()) return settings;
  if (!flags.grpc.empty()) settings.address = to_string(Endpoint::parse(flags.grpc));
  if (!flags.tls_certificate.empty()) {
    settings.tls_certificate = read_pem(flags.tls_certificate, "CERTIFICATE");
    settings.tls_key = read_pem(flags.tls_key, "PRIVATE KEY");
    require_tls_pair(settings.tls_certificate, settings.tls_key);
  }
  settings.trusted_proxies = flags.trusted_proxies;
  settings.operator_token = operator_token(flags.token_file);
  return settings;
}

std::unique_ptr<web::Bridge> start_bridge(const Server& server, const Connection& connection,
                                          const ServeFlags& flags,
                                          const TransportSettings& transport) {
  if (flags.http.empty()) return nullptr;
  const auto write_record = [](const v1::GameRecord& record, std::string_view extension) {
    return formats::to_text(known_rules(), record, formats::format_named(extension));
  };
  const auto read_arena = [](std::string_view text) {
    return tournament::parse_arena_file(known_rules(), normalize_text(text),
                                        std::filesystem::current_path())
        .spec;
  };
  web::BridgeSettings settings{.listen = Endpoint::parse(flags.http),
                               .host_names = flags.http_hosts,
                               .write_record = write_record,
                               .read_arena = read_arena,
                               .trusted_proxies = flags.trusted_proxies,
                               .trouble = [&server] { return server.trouble(); },
                               .operator_token = server.operator_token(),
                               .tls_certificate = transport.tls_certificate,
                               .tls_key = transport.tls_key,
                               .proxy_user_header = flags.proxy_user_header,
                               .plain_sign_in = transport.plain_sign_in};
  settings.max_connections =
      std::min(settings.max_connections, DescriptorShares::of_this_process().connections);
  return std::make_unique<web::Bridge>(connection, std::move(settings));
}

// A listener's flags are those in its group of the help.
void warn_of_idle_flags(const CLI::App& command, const std::string& listener) {
  const std::string group = command.get_option(listener)->get_group();
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group() != group || option->count() == 0) continue;
    warn(option->get_name() + " has no effect without " + listener);
  }
}

void log_listeners(const ServeFlags& flags, const Server& server, const gateway::Gateway* gateway,
                   const web::Bridge* bridge) {
  log_info("arbiter {} is serving the database {}", ARBITER_VERSION,
           flags.referee.database.string());
  const auto shares = DescriptorShares::of_this_process();
  log_info(
      "the limit of {} open files (ulimit -n) leaves room for {} telnet connections, and {} to "
      "each other listener",
      descriptor_limit(), shares.telnet_connections, shares.connections);
  const char* tls = flags.tls_key.empty() ? "without TLS" : "with TLS";
  if (!flags.grpc.empty()) log_info("gRPC is on port {}, {}", server.port(), tls);
  if (gateway != nullptr) log_info("telnet is on {}", to_string(gateway->endpoint()));
  if (bridge != nullptr) log_info("HTTP is on {}, {}", to_string(bridge->endpoint()), tls);
}

void serve(const CLI::App& command, ServeFlags flags) {
  std::signal(SIGPIPE, SIG_IGN);
  interrupt_token();
  flags.default_listeners();
  if (flags.grpc.empty()) warn_of_idle_flags(command, "--grpc");
  if (flags.http.empty()) warn_of_idle_flags(command, "--http");
  if (flags.telnet.address.empty()) warn_of_idle_flags(command, "--telnet");
  if (flags.grpc.empty() && flags.http.empty() && !flags.tls_key.empty()) {
    warn("--tls-cert has no effect without --grpc or --http");
  }
  flags.referee = complete(flags.referee);
  flags.referee.is_shared = true;
  std::size_t& telnet_clients = flags.telnet.settings.limits.connections;
  telnet_clients =
      std::min<std::size_t>(telnet_clients, DescriptorShares::of_this_process().telnet_connections);
  if (flags.token_file.empty()) flags.token_file = flags.referee.database.string() + ".token";

  const TransportSettings transport = transport_settings(flags);
  Server server(known_rules(), flags.referee, transport);
  const PeriodicTask new_games(std::chrono::seconds(1), [] { known_rules().refresh(); });
  const Connection connection(server.channel(), server.operator_token());
  const auto gateway = flags.telnet.open(connection, &flags.referee.resolver);
  const auto bridge = start_bridge(server, connection, flags, transport);

  if (!flags.grpc.empty()) {
    fmt::print(stderr, "The operator's token is in {}\n", printable(flags.token_file));
    announce("grpc", Endpoint{Endpoint::parse(flags.grpc).host, server.port()});
  }
  if (gateway) announce("telnet", gateway->endpoint());
  if (bridge) {
    fmt::print(stderr, "To play or watch, open {}://{}/\n",
               flags.tls_key.empty() ? "http" : "https", to_string(bridge->endpoint()));
    announce("http", bridge->endpoint());
  }
  log_listeners(flags, server, gateway.get(), bridge.get());
  wait_for_interrupt();
  log_info("stopping: open games are suspended");
  server.suspend_games();
  log_info("stopped");
}

void add_security_flags(CLI::App& command, ServeFlags& flags) {
  const char* group = "gRPC and HTTP";
  auto* certificate = command.add_option("--tls-cert", flags.tls_certificate,
                                         "Serve over TLS with this PEM certificate");
  auto* key = command.add_option("--tls-key", flags.tls_key, "The certificate's private key");
  certificate->type_name("FILE")->needs(key)->group(group);
  key->type_name("FILE")->needs(certificate)->group(group);
  command
      .add_option("--trusted-proxy", flags.trusted_proxies,
                  "The address of a proxy whose X-Forwarded-For is believed; may be repeated")
      ->type_name("ADDRESS")
      ->allow_extra_args(false)
      ->group(group);
  command
      .add_flag("--allow-plain-sign-in", flags.transport.plain_sign_in,
                "Accept codes and tokens from other machines without TLS")
      ->group(group);
}

void add_grpc_flags(CLI::App& command, ServeFlags& flags) {
  command.add_option("--grpc", flags.grpc, "Listen for gRPC [127.0.0.1:7050]")
      ->type_name("HOST:PORT")
      ->group("gRPC");
}

void add_http_flags(CLI::App& command, ServeFlags& flags) {
  command.add_option("--http", flags.http, "Serve the web page [127.0.0.1:7080]")
      ->type_name("HOST:PORT")
      ->group("HTTP");
  command
      .add_option("--http-host", flags.http_hosts,
                  "A name by which browsers may reach the page, besides addresses and localhost")
      ->type_name("NAME")
      ->group("HTTP");
  command
      .add_option("--proxy-user-header", flags.proxy_user_header,
                  "The header in which a trusted proxy says who is signed in")
      ->type_name("NAME")
      ->needs("--trusted-proxy")
      ->group("HTTP");
}

void add_capacity_flags(CLI::App& command, ServeFlags& flags) {
  const auto add = [&](const char* name, auto& value, int max, const char* help, int min = 1) {
    command.add_option(name, value, fmt::format("{} [{}]", help, value))
        ->type_name("N")
        ->check(CLI::Range(min, max).description(""));
  };
  GameLimits& limits = flags.referee.limits;
  add("--max-games", limits.open_games, 100'000, "Visitors' games that may be open at once");
  add("--max-visitor-memory", limits.visitor_memory_mb, 4'194'304,
      "MB for a plugin whose options a visitor chose", 16);
  add("--keep-free", limits.disk_reserve_mb, 1'000'000'000,
      "MB of the database's disk that visitors' new games must leave free", 0);
  add("--max-streams", flags.transport.open_calls, 1'000'000,
      "Visitors' streams that may be open at once");
  command
      .add_option_function<std::string>(
          "--seat-hold",
          [&limits](const std::string& time) { limits.seat_hold = parse_duration(time); },
          "How long a seat is held for someone who dropped out [1m]")
      ->type_name("TIME");
}

}  // namespace

void add_serve_command(CLI::App& app) {
  const auto flags = std::make_shared<ServeFlags>();
  CLI::App& command = *app.add_subcommand("serve", "Run a referee for others to connect to");
  command.footer(
      "With no listener named, all of them start on loopback. Port 0 picks a free port.\n"
      "Example: arbiter serve --http 127.0.0.1:7080");
  add_local_flags(command, flags->referee);
  command
      .add_option("--token-file", flags->token_file,
                  "The operator's token, for gRPC and /metrics; made if missing [DB.token]")
      ->type_name("FILE");
  add_capacity_flags(command, *flags);
  add_security_flags(command, *flags);
  add_grpc_flags(command, *flags);
  add_http_flags(command, *flags);
  flags->telnet.add_to(command);
  command.callback([flags, &command] { serve(command, *flags); });
}

}  // namespace arbiter::cli
