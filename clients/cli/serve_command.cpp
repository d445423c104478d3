#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/gateway_command.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "connection/endpoint.hpp"
#include "match/time_control.hpp"
#include "records/format.hpp"
#include "service/server.hpp"
#include "support/descriptor.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "web/bridge/bridge.hpp"

namespace arbiter::cli {
namespace {

struct ServeFlags {
  std::string grpc;
  std::string http;
  std::vector<std::string> http_hosts;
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

// The token in `file`, which is made, for its owner's eyes alone, if it is not there.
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
  if (flags.grpc.empty()) return settings;
  settings.address = to_string(Endpoint::parse(flags.grpc));
  if (!flags.tls_certificate.empty()) {
    settings.tls_certificate = read_text_file(flags.tls_certificate, largest_pem_file);
    settings.tls_key = read_text_file(flags.tls_key, largest_pem_file);
    if (settings.tls_certificate.empty()) {
      throw Error(Error::BadData, "the TLS certificate is empty");
    }
  }
  settings.operator_token = operator_token(flags.token_file);
  return settings;
}

std::unique_ptr<web::Bridge> start_bridge(const Connection& connection, const ServeFlags& flags) {
  if (flags.http.empty()) return nullptr;
  const auto write_record = [](const v1::GameRecord& record, std::string_view extension) {
    return records::to_text(record, records::format_named(extension));
  };
  return std::make_unique<web::Bridge>(
      connection, web::BridgeSettings{Endpoint::parse(flags.http), flags.http_hosts, write_record});
}

void serve(ServeFlags flags) {
  std::signal(SIGPIPE, SIG_IGN);
  interrupt_token();
  flags.default_listeners();
  flags.referee = complete(flags.referee);
  if (flags.token_file.empty()) flags.token_file = flags.referee.database.string() + ".token";

  Server server(flags.referee, transport_settings(flags));
  const Connection connection(server.channel(), server.operator_token());
  const auto gateway = flags.telnet.open(connection, &flags.referee.roster);
  const auto bridge = start_bridge(connection, flags);

  if (!flags.grpc.empty()) {
    fmt::print(stderr, "The operator's token is in {}\n", printable(flags.token_file));
    announce("grpc", Endpoint{Endpoint::parse(flags.grpc).host, server.port()});
  }
  if (gateway) announce("telnet", gateway->endpoint());
  if (bridge) {
    fmt::print(stderr, "To play or watch, open http://{}/\n", to_string(bridge->endpoint()));
    announce("http", bridge->endpoint());
  }
  wait_for_interrupt();
  server.suspend_games();
}

}  // namespace

void add_serve_command(CLI::App& app) {
  const auto flags = std::make_shared<ServeFlags>();
  CLI::App& command = *app.add_subcommand("serve", "Run a referee for others to connect to");
  command.footer(
      "With no listener named, all of them start on loopback. Port 0 picks a free port.\n"
      "Example: arbiter serve --plugins bots/");
  command.add_option("--grpc", flags->grpc, "Listen for gRPC [127.0.0.1:7050]")
      ->type_name("HOST:PORT");
  command.add_option("--http", flags->http, "Serve the web page [127.0.0.1:7080]")
      ->type_name("HOST:PORT");
  command
      .add_option("--http-host", flags->http_hosts,
                  "A name by which browsers may reach the page, beside addresses and localhost")
      ->type_name("NAME");
  add_local_flags(command, flags->referee);
  command
      .add_option("--token-file", flags->token_file,
                  "The operator's token, made if missing [DB.token]")
      ->type_name("FILE");
  auto* certificate = command
                          .add_option("--tls-cert", flags->tls_certificate,
                                      "Serve gRPC over TLS with this PEM certificate")
                          ->type_name("FILE");
  auto* key = command.add_option("--tls-key", flags->tls_key, "The certificate's private key")
                  ->type_name("FILE");
  certificate->needs(key);
  key->needs(certificate);

  Limits& limits = flags->referee.limits;
  command.add_option("--max-games", limits.open_games, "Games that may be open at once")
      ->capture_default_str()
      ->check(CLI::Range(1, 100'000));
  command
      .add_option("--max-streams", flags->transport.open_calls,
                  "Calls and streams that may be open at once")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
  command
      .add_option_function<std::string>(
          "--seat-hold",
          [&limits](const std::string& time) { limits.seat_hold = parse_duration(time); },
          "How long a seat is held for someone who dropped out [1m]")
      ->type_name("TIME");
  flags->telnet.add_to(command);
  command.callback([flags] { serve(*flags); });
}

}  // namespace arbiter::cli
