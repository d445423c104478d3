// What a principal may see. Every reply and every error passes through here on its way out of the
// referee (see Call in api/router.hpp), so a handler builds the whole reply and hides nothing
// itself. The secrets of a game under way are the rules' business: a view never holds them.
#pragma once

#include <string>

#include <google/protobuf/message.h>

#include <arbiter/error.hpp>
#include <arbiter/seat.hpp>
#include <arbiter/v1/record.pb.h>

#include "auth/principal.hpp"
#include "games/registry.hpp"

namespace arbiter {

// Removes from `reply`, at any depth, all that `principal` may not see. `seat` is the one whose
// token the caller showed, if the reply is one game's record. A view names its viewer itself.
void redact(const RulesRegistry& registry, google::protobuf::Message& reply,
            const Principal& principal, Viewer seat = spectator);

// The error as `principal` may read it.
Error redacted(const Error& error, const Principal& principal);

// The same for an error from loading or starting a player, which may quote the player's log.
Error redacted_player_error(const Error& error, const Principal& principal);

// Whether the moves of the game give away cards, dice or a hidden position that a tournament dealt.
// A reply that is worked out from such moves, such as a review, needs Permission::ReadAnyGame.
bool has_private_deal(const RulesRegistry& registry, const v1::GameRecord& record);

// A reply that many calls are sent, serialized once for each kind of principal.
class SharedReply {
 public:
  // Leaves `reply` redacted.
  SharedReply(const RulesRegistry& registry, google::protobuf::Message& reply);

  [[nodiscard]] const std::string& bytes_for(const Principal& principal) const {
    return principal.is_operator() ? whole_ : public_;
  }

 private:
  std::string whole_;
  std::string public_;
};

}  // namespace arbiter
