#include <algorithm>

#include <arbiter/text.hpp>

#include "gateway/session.hpp"

namespace arbiter::gateway {
namespace {

using namespace std::chrono_literals;

// Long enough to notice a client that asked to wait and closed at once, and so never to pair it.
constexpr auto before_queueing = 30ms;

// Two AIs need no move from the client, whose difficulty may yet follow the colour.
constexpr auto before_relaying = 1s;
constexpr auto before_relaying_when_ready = 250ms;

constexpr std::string_view adaptive_needs_name = "The adaptive AI needs your name: name NAME";

// The client's own doing, rather than a failure of the referee.
bool is_refusal(const Error& error) {
  return error.kind() != Error::Unavailable && error.kind() != Error::Cancelled &&
         error.kind() != Error::Failed;
}

}  // namespace

void Session::obey(const Order& order) {
  const Command& command = order.command;
  switch (command.kind) {
    case Command::Move:
      return move(order);
    case Command::ChooseMode:
      return choose_mode(command);
    case Command::ChooseColor:
      // It is the opening that settles the colour, and only in the 2013 dialect.
      if (stage_ != Stage::SettingUp) return narrator_.refuse();
      if (mode_ && narrator_.manner().dialect == course::Dialect::Of2010) return narrator_.refuse();
      return narrator_.say("OK");
    case Command::ChooseDifficulty:
      narrator_.say("OK");
      return choose_difficulty(command.difficulty);
    case Command::DisplayOn:
    case Command::DisplayOff:
      return set_display(command, command.kind == Command::DisplayOn);
    case Command::DisplayToggle:
      return set_display(command, !narrator_.manner().display);
    case Command::Abort:
      return abort();
    case Command::Undo:
      return rewind(Request::Undo);
    case Command::Redo:
      return rewind(Request::Redo);
    case Command::Help:
      return narrator_.help();
    case Command::ListPlugins:
      return attempt({Request::ListPlugins},
                     [this](const Reply& reply) { narrator_.list(reply.plugins); });
    case Command::ChooseOpponent:
      return choose_opponent(command.name);
    case Command::GiveName:
      return give_name(command.name);
    default:
      return narrator_.refuse();
  }
}

void Session::choose_mode(const Command& command) {
  if (mode_) return narrator_.refuse();
  narrator_.manner().dialect = command.dialect;
  narrator_.manner().upper_case = command.upper_case;
  if (!command.difficulty.empty()) choose_difficulty(command.difficulty);
  if (command.mode == Mode::RemoteAi) return dial(command);
  mode_ = command.mode;
  if (command.mode == Mode::WaitHuman) {
    stage_ = Stage::Starting;
    start_at_ = now_ + before_queueing;
  } else {
    narrator_.say(command.dialect == course::Dialect::Of2010 ? "WHITE" : "OK");
  }
}

void Session::dial(const Command& command) {
  if (is_adaptive()) return narrator_.refuse("The adaptive AI plays only people.");
  stage_ = Stage::Dialling;
  const auto on_reply = [this, dialect = command.dialect](const Reply& reply) {
    cut_in_at_ = never;
    if (reply.error) {
      stage_ = Stage::SettingUp;
      return narrator_.refuse(reply.error->what());
    }
    mode_ = Mode::RemoteAi;
    stage_ = Stage::Starting;
    if (dialect == course::Dialect::Of2010) {
      narrator_.announce(reply.color);
      start_at_ = now_ + before_relaying;
    } else {
      narrator_.say("OK");
      start_at_ = now_ + before_relaying_when_ready;
    }
  };
  ask({.kind = Request::Dial,
       .remote = command.remote,
       .remote_difficulty = command.remote_difficulty},
      on_reply);
}

void Session::start() {
  start_at_ = never;
  const auto kind = mode_ == Mode::WaitHuman ? Request::WaitHuman : Request::StartRelay;
  ask({.kind = kind, .opponent = opponent_, .name = name_}, [this](const Reply& reply) {
    if (reply.error) dismiss(reply.error->what());
  });
}

bool Session::opponent_is_settled() const {
  return stage_ != Stage::SettingUp && start_at_ == never;
}

void Session::choose_difficulty(const std::string& difficulty) {
  if (mode_ == Mode::WaitHuman) return;
  if (opponent_is_settled()) return narrator_.remark("This game keeps the AI that it began with.");
  opponent_ = {difficulty};
  if (mode_ == Mode::RemoteAi) start_at_ = std::min(start_at_, now_ + before_relaying_when_ready);
  if (is_adaptive() && name_.empty()) narrator_.comment(adaptive_needs_name);
}

// Only what the referee lists can be chosen, so no text of a client's becomes a path or a command.
void Session::choose_opponent(const std::string& choice) {
  if (opponent_is_settled()) return narrator_.refuse("Choose an opponent before the game starts.");
  attempt({Request::ListPlugins}, [this, choice](const Reply& reply) {
    const std::string name = choice.substr(0, choice.find(':'));
    auto found = std::ranges::find(reply.plugins, name, &PluginEntry::name);
    if (found == reply.plugins.end()) {
      found = std::ranges::find(reply.plugins, lower_case(name),
                                [](const PluginEntry& entry) { return lower_case(entry.name); });
    }
    if (found == reply.plugins.end()) {
      return narrator_.refuse("There is no plugin " + quote(name) + ". For a list, type: plugins");
    }
    opponent_ = {found->name + choice.substr(name.size()), true};
    narrator_.comment("The AI will be " + opponent_.name + ".");
  });
}

void Session::give_name(const std::string& name) {
  if (opponent_is_settled()) return narrator_.refuse("Give your name before the game starts.");
  attempt({.kind = Request::GetStanding, .name = name}, [this, name](const Reply& reply) {
    name_ = name;
    narrator_.manner().footer = reply.standing.summary;
    narrator_.say("OK");
    narrator_.comment(reply.standing.summary);
    narrator_.comment(reply.standing.outlook);
  });
}

void Session::set_display(const Command& command, bool on) {
  if (!mode_) narrator_.manner().dialect = command.dialect;
  narrator_.manner().display = on;
  narrator_.say("OK");
  narrator_.show_board();
}

void Session::move(const Order& order) {
  const Square square = order.command.square;
  narrator_.manner().upper_case = order.command.upper_case;
  if (mode_ == Mode::LocalAi && stage_ == Stage::SettingUp) return open_against_ai(order);
  if (mode_ == Mode::RemoteAi || !latest_ || !latest_->our_turn) return narrator_.refuse();
  // After taking back every move, a 2013 client may open as the other colour.
  if (narrator_.manner().dialect == course::Dialect::Of2013 && latest_->game.moves().empty() &&
      course::Game::opener(square) == opposite(latest_->color)) {
    mirrored_ = !mirrored_;
    latest_ = latest_->mirrored();
    narrator_.set_game(latest_->game);
  }
  const auto on_accepted = [this, square, together = order.bare_nul](const Reply& /*reply*/) {
    if (together) outbox().hold();
    narrator_.accept_move(square);
  };
  attempt({.kind = Request::Move, .square = mirrored_ ? square.mirrored() : square}, on_accepted,
          /*explain_refusal=*/false);
}

// The referee's game is made only now, since the difficulty and the colour were open until now.
void Session::open_against_ai(const Order& order) {
  const auto color = course::Game::opener(order.command.square);
  const bool either_opens = narrator_.manner().dialect == course::Dialect::Of2013;
  if (!color || (color == Color::Black && !either_opens)) return narrator_.refuse();
  if (is_adaptive() && name_.empty()) return narrator_.refuse(adaptive_needs_name);
  stage_ = Stage::Starting;
  const auto on_reply = [this, order](const Reply& reply) {
    if (!reply.error) return inbox_.orders().push_front(order);
    // An old client could do nothing about a difficulty that does not work, but try again for ever.
    if (!opponent_.is_plugin || !is_refusal(*reply.error)) return dismiss(reply.error->what());
    stage_ = Stage::SettingUp;
    narrator_.refuse(reply.error->what());
  };
  ask({.kind = Request::PlayAi, .opponent = opponent_, .name = name_, .color = *color}, on_reply);
}

void Session::rewind(Request::Kind kind) {
  if (mode_ != Mode::LocalAi || stage_ != Stage::Playing) return narrator_.refuse();
  const auto on_rewound = [this](const Reply& /*reply*/) {
    if (latest_) narrator_.set_game(latest_->game);
    narrator_.say("OK");
    narrator_.show_board();
  };
  attempt({kind}, on_rewound, /*explain_refusal=*/false);
}

void Session::abort() {
  owes_ok_ = true;
  leave(Leaving::Abort);
}

void Session::attempt(Request request, OnReply on_success, bool explain_refusal) {
  ask(std::move(request),
      [this, on_success = std::move(on_success), explain_refusal](const Reply& reply) {
        if (!reply.error) return on_success(reply);
        if (!is_refusal(*reply.error)) return dismiss(reply.error->what());
        narrator_.refuse(explain_refusal ? reply.error->what() : "");
      });
}

}  // namespace arbiter::gateway
