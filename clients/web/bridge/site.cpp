#include "web/bridge/site.hpp"

#include <algorithm>

#include <arbiter/text.hpp>
#include <arbiter/v1/record_service.pb.h>

#include "crypto/digest.hpp"
#include "log/metrics.hpp"
#include "quota/caller.hpp"
#include "web/bridge/ask.hpp"
#include "web/bridge/assets.hpp"

namespace arbiter::web {
namespace {

constexpr std::string_view page_path = "/index.html";

// Without the port, or the brackets of an IPv6 address.
std::string host_of(std::string_view authority) {
  if (authority.starts_with('[')) return lower_case(authority.substr(1, authority.find(']') - 1));
  return lower_case(authority.substr(0, authority.find(':')));
}

// All these paths get the same file, whose script then shows the right page.
bool is_page(const std::vector<std::string_view>& parts) {
  if (parts.empty()) return true;
  const std::string_view first = parts.front();
  if (first == "arenas") return parts.size() <= 3;
  if (parts.size() == 1) return first == "watch" || first == "games";
  if (parts.size() > 2) return false;
  if (first == "games") return parse_number<std::int64_t>(parts.back()).has_value();
  return first == "play" || first == "players" || first == "tournaments";
}

const Asset* find_asset(std::string_view path) {
  const auto all = assets();
  const auto found = std::ranges::find(all, path, &Asset::path);
  return found == all.end() ? nullptr : &*found;
}

// Every name but the page's own has a hash of the content in it.
Response serve(const Asset& asset, unsigned status) {
  const char* caching = asset.path == page_path ? "no-cache" : "max-age=31536000, immutable";
  return {
      status, std::string(asset.content), std::string(asset.type), {{"Cache-Control", caching}}};
}

Response serve_page(unsigned status) {
  if (const Asset* page = find_asset(page_path)) return serve(*page, status);
  return {501,
          "This arbiter was built without its web page. Build it with ./dev, which installs "
          "the npm packages that the page needs.\n"};
}

// A record that cannot be had in some form is a file that is not there.
Response missing_record(const Error& error) {
  Response response = failure_response(error);
  if (error.kind() == Error::Invalid) response.status = 404;
  if (error.kind() == Error::Refused) response.status = 403;
  return response;
}

Response attachment(const v1::GameRecord& record, const std::string& extension,
                    const RecordWriter& write) {
  try {
    const std::string name = record.game() + "-" + std::to_string(record.id()) + "." + extension;
    return {.body = write(record, extension), .headers = {save_as(name)}};
  } catch (const Error& error) {
    return missing_record(error);
  }
}

}  // namespace

Site::Site(const Connection& referee, BridgeSettings settings, std::shared_ptr<EventLoop> loop)
    : settings_(std::move(settings)),
      loop_(std::move(loop)),
      sessions_(referee, settings_),
      arena_routes_(sessions_, settings_, loop_) {
  settings_.host_names.insert(settings_.host_names.end(), {"localhost", settings_.listen.host});
  for (std::string& proxy : settings_.trusted_proxies) {
    const std::string address = canonical_address(proxy);
    if (address.empty()) {
      throw Error(Error::Invalid, "--trusted-proxy " + quote(proxy) + " is not an IP address");
    }
    proxy = address;
  }
}

// Each proxy adds the address that it heard from at the end. A visitor can write all before that.
std::string Site::sender(const std::string& peer, std::string_view forwarded_for) const {
  std::string address = canonical_address(peer);
  auto hops = split(forwarded_for, ", ");
  for (; !hops.empty() && std::ranges::count(settings_.trusted_proxies, address) > 0;
       hops.pop_back()) {
    std::string earlier = canonical_address(hops.back());
    if (earlier.empty()) earlier = canonical_address(host_of(hops.back()));
    if (earlier.empty()) break;
    address = earlier;
  }
  return address;
}

std::optional<Response> Site::status_page(const Request& request) const {
  const std::string_view path = request.path();
  if (request.method != "GET" && request.method != "HEAD") return std::nullopt;
  if (path == "/healthz") {
    const std::string trouble = settings_.trouble ? settings_.trouble() : "";
    return Response{.status = trouble.empty() ? 200U : 503U,
                    .body = (trouble.empty() ? "ok" : trouble) + "\n",
                    .headers = {{"Cache-Control", "no-store"}}};
  }
  if (path != "/metrics") return std::nullopt;
  if (const auto exposure = sessions_.exposure(request)) return failure_response(*exposure);
  if (settings_.operator_token.empty() ||
      !tokens_match(request.authorization, "Bearer " + settings_.operator_token)) {
    return Response{.status = 401,
                    .body = "The metrics need the operator's token.\n",
                    .headers = {{"WWW-Authenticate", "Bearer"}}};
  }
  return Response{
      200, metrics_text(), "text/plain; version=0.0.4", {{"Cache-Control", "no-store"}}};
}

// Guards against DNS rebinding, which needs a name, so any address is safe to accept.
bool Site::is_own_host(std::string_view authority) const {
  const std::string host = host_of(authority);
  return !canonical_address(host).empty() ||
         std::ranges::any_of(settings_.host_names,
                             [&](const auto& name) { return host_of(name) == host; });
}

// Another site may link to a page here, but to nothing under /api/.
bool Site::is_own_page(const Request& request) const {
  const bool from_elsewhere =
      request.fetch_site == "cross-site" || request.fetch_site == "same-site";
  if (from_elsewhere && request.path().starts_with("/api/")) return false;
  if (!request.origin) return true;
  const std::string origin = lower_case(*request.origin);
  const std::string host = lower_case(request.host);
  // A proxy may speak TLS on one side alone. It may also drop the port from Host, as nginx's $host
  // does, and then the origin may have any port.
  if (!sessions_.is_from_nearby(request) && request.over_tls) return origin == "https://" + host;
  if (!origin.starts_with("http://") && !origin.starts_with("https://")) return false;
  const std::string authority = origin.substr(origin.find("//") + 2);
  return authority == host || (authority.starts_with(host + ":") &&
                               parse_number<std::uint16_t>(authority.substr(host.size() + 1)));
}

std::optional<Response> Site::refusal(const Request& request) const {
  if (!is_own_host(request.host)) {
    return Response{421, "This server does not answer to " + quote(host_of(request.host)) +
                             ". Its operator can allow the name with --http-host.\n"};
  }
  if (!is_own_page(request)) {
    const std::string site = request.origin ? quote(*request.origin) : "another site";
    return Response{403, "A page from " + site + " may not use this server.\n"};
  }
  if (!settings_.tls_certificate.empty() && !request.over_tls &&
      !sessions_.is_from_nearby(request)) {
    return Response{.status = 307,
                    .body = "Use HTTPS.\n",
                    .headers = {{"Location", "https://" + request.host + request.target}}};
  }
  return std::nullopt;
}

void Site::admit(const Request& request, const ArenaRoutes::Admit& admit) const {
  if (ArenaRoutes::has_path(request)) return arena_routes_.admit(request, admit);
  if (request.method == "GET" || request.method == "HEAD") return admit({});
  admit({Response{.status = 405, .body = "Use GET.\n", .headers = {{"Allow", "GET, HEAD"}}}});
}

void Site::answer(const Request& request, const Respond& respond) const {
  if (ArenaRoutes::has_path(request)) return arena_routes_.answer(request, respond);
  const std::string_view path = request.path();
  if (const Asset* asset = find_asset(path)) return respond(serve(*asset, 200));
  if (path == socket_path) return respond({426, "This is a WebSocket.\n"});

  const auto parts = split(path, "/");
  if (parts.size() == 2 && parts.front() == "games") {
    const auto file = split(parts.back(), ".");
    const auto id = file.size() == 2 ? parse_number<std::int64_t>(file.front()) : std::nullopt;
    if (id) return download(request.client, *id, lower_case(file.back()), respond);
  }
  respond(serve_page(is_page(parts) ? 200 : 404));
}

void Site::download(const Client& client, std::int64_t game_id, const std::string& extension,
                    const Respond& respond) const {
  v1::GetRecordRequest request;
  request.set_game_id(game_id);
  ask<v1::GetRecordResponse>(
      sessions_.as_visitor(client), request, loop_,
      [=, write = settings_.write_record](const v1::GetRecordResponse& answer,
                                          const std::optional<Error>& failure) {
        respond(failure ? missing_record(*failure) : attachment(answer.record(), extension, write));
      });
}

}  // namespace arbiter::web
