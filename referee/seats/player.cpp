#include "seats/player.hpp"

namespace arbiter {
namespace {

class MadePlayer final : public Player {
 public:
  MadePlayer(Facts facts, AgentMaker maker) : Player(std::move(facts)), maker_(std::move(maker)) {}

  [[nodiscard]] std::unique_ptr<Agent> make_agent() const override { return maker_(); }

 private:
  AgentMaker maker_;
};

}  // namespace

PlayerHandle make_player(Player::Facts facts, AgentMaker maker) {
  return std::make_shared<MadePlayer>(std::move(facts), std::move(maker));
}

}  // namespace arbiter
