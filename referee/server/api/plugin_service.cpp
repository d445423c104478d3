#include <arbiter/v1/plugin_service.pb.h>

#include "api/paging.hpp"
#include "api/services.hpp"
#include "games/registry.hpp"

namespace arbiter {

void add_plugin_service(Router& router, Referee& referee) {
  router.unary<v1::ListPluginsRequest>(
      [&referee](const v1::ListPluginsRequest& request, Call& /*call*/) {
        const Rules* rules =
            request.game().empty() ? nullptr : &referee.registry().find(request.game());
        std::vector<v1::Plugin> plugins = referee.resolver().list();
        std::erase_if(plugins, [&](const v1::Plugin& plugin) {
          return rules != nullptr && !plays(plugin.games(), *rules);
        });
        v1::ListPluginsResponse response;
        response.set_next_page_token(fill_page(request, plugins, *response.mutable_plugins()));
        return response;
      },
      Router::Thread::Own);  // a new plugin may hang while it loads
}

}  // namespace arbiter
