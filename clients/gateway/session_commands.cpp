#include <algorithm>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "gateway/session.hpp"

namespace arbiter::gateway {
namespace {

using namespace std::chrono_literals;

// Long enough to notice a client that asked to wait and closed at once, and so never to pair it.
constexpr auto before_queueing = 30ms;

// A game between two AIs waits this long, because the client may still send a difficulty.
constexpr auto before_remote_game = 1s;
constexpr auto before_remote_game_when_ready = 250ms;

constexpr std::string_view adaptive_needs_name = "The adaptive AI needs your name: name NAME";

// Whether the referee refused the request, as opposed to failing or being away.
bool is_refusal(const Error& error) {
  return error.kind() != Error::Unavailable && error.kind() != Error::Cancelled &&
         error.kind() != Error::Failed;
}

}  // namespace

void Session::execute(const ReceivedCommand& received) {
  const Command& command = received.command;
  switch (command.kind) {
    case Command::Move:
      return move(received);
    case Command::ChooseMode:
      return choose_mode(command);
    case Command::ChooseColor:
      // It is the opening that settles the colour, and only in the 2013 dialect.
      if (stage_ != Stage::SettingUp) return writer_.refuse();
      if (mode_ && writer_.options().dialect == course::Dialect::Of2010) return writer_.refuse();
      return writer_.say("OK");
    case Command::ChooseDifficulty:
      writer_.say("OK");
      return choose_difficulty(command.difficulty);
    case Command::DisplayOn:
    case Command::DisplayOff:
      return set_display(command, command.kind == Command::DisplayOn);
    case Command::DisplayToggle:
      return set_display(command, !writer_.options().display);
    case Command::Abort:
      return abort();
    case Command::Undo:
      return rewind(Request::Undo);
    case Command::Redo:
      return rewind(Request::Redo);
    case Command::Help:
      return writer_.help();
    case Command::ListPlugins:
      return ask_or_refuse({Request::ListPlugins},
                           [this](const Reply& reply) { writer_.list(reply.plugins); });
    case Command::ChooseOpponent:
      return choose_opponent(command.name);
    case Command::GiveName:
      return give_name(command.name);
    case Command::ClaimName:
      return claim_name(command.name);
    case Command::GiveKey:
      given_key_ = command.name;
      return writer_.say("OK");
    default:
      return writer_.refuse();
  }
}

void Session::choose_mode(const Command& command) {
  if (mode_) return writer_.refuse();
  writer_.options().dialect = command.dialect;
  writer_.options().move_style = command.style;
  if (!command.difficulty.empty()) choose_difficulty(command.difficulty);
  if (command.mode == Mode::RemoteAi) return dial(command);
  mode_ = command.mode;
  if (command.mode == Mode::WaitHuman) {
    stage_ = Stage::Starting;
    start_at_ = now_ + before_queueing;
  } else {
    writer_.say(command.dialect == course::Dialect::Of2010 ? "WHITE" : "OK");
  }
}

void Session::dial(const Command& command) {
  if (is_adaptive()) return writer_.refuse("The adaptive AI plays only people.");
  stage_ = Stage::Dialling;
  const auto on_reply = [this, dialect = command.dialect](const Reply& reply) {
    abort_at_ = never;
    if (reply.error) {
      stage_ = Stage::SettingUp;
      return writer_.refuse(reply.error->what());
    }
    mode_ = Mode::RemoteAi;
    stage_ = Stage::Starting;
    if (dialect == course::Dialect::Of2010) {
      writer_.announce(reply.color);
      start_at_ = now_ + before_remote_game;
    } else {
      writer_.say("OK");
      start_at_ = now_ + before_remote_game_when_ready;
    }
  };
  ask({.kind = Request::Dial,
       .remote = command.remote,
       .remote_difficulty = command.remote_difficulty},
      on_reply);
}

void Session::start() {
  start_at_ = never;
  const auto kind = mode_ == Mode::WaitHuman ? Request::WaitHuman : Request::StartRemoteGame;
  ask({.kind = kind, .opponent = opponent_, .name = name_, .name_key = name_key_},
      [this](const Reply& reply) {
        if (reply.error) dismiss(reply.error->what());
      });
}

bool Session::opponent_is_fixed() const { return stage_ != Stage::SettingUp && start_at_ == never; }

void Session::choose_difficulty(const std::string& difficulty) {
  if (mode_ == Mode::WaitHuman) return;
  if (opponent_is_fixed())
    return writer_.comment_if_displaying("This game keeps the AI that it began with.");
  opponent_ = {difficulty};
  if (mode_ == Mode::RemoteAi)
    start_at_ = std::min(start_at_, now_ + before_remote_game_when_ready);
  if (is_adaptive() && name_.empty()) writer_.comment(adaptive_needs_name);
}

// Only what the referee lists can be chosen, so no text of a client's becomes a path or a command.
void Session::choose_opponent(const std::string& choice) {
  if (opponent_is_fixed()) return writer_.refuse("Choose an opponent before the game starts.");
  ask_or_refuse({Request::ListPlugins}, [this, choice](const Reply& reply) {
    const std::string name = choice.substr(0, choice.find(':'));
    auto found = std::ranges::find(reply.plugins, name, &PluginEntry::name);
    if (found == reply.plugins.end()) {
      found = std::ranges::find(reply.plugins, lower_case(name),
                                [](const PluginEntry& entry) { return lower_case(entry.name); });
    }
    if (found == reply.plugins.end()) {
      return writer_.refuse("There is no plugin " + quote(name) + ". For a list, type: plugins");
    }
    opponent_ = {found->name + choice.substr(name.size()), true};
    writer_.comment("The AI will be " + opponent_.name + ".");
  });
}

void Session::give_name(const std::string& name) {
  if (opponent_is_fixed()) return writer_.refuse("Give your name before the game starts.");
  ask_or_refuse(
      {.kind = Request::GetStanding, .name = name, .name_key = given_key_},
      [this, name](const Reply& reply) {
        if (reply.standing.needs_key) {
          return writer_.refuse("That name is claimed. If it is yours, first type: key KEY");
        }
        name_ = name;
        name_key_ = given_key_;
        writer_.options().footer = reply.standing.summary;
        writer_.say("OK");
        writer_.comment(reply.standing.summary);
        writer_.comment(reply.standing.outlook);
      });
}

void Session::claim_name(const std::string& name) {
  if (opponent_is_fixed()) return writer_.refuse("Claim your name before the game starts.");
  // Always a new key, since one that a person made up could be guessed.
  const std::string key = unguessable_token();
  ask_or_refuse(
      {.kind = Request::ClaimName, .name = name, .name_key = key},
      [this, name, key](const Reply& /*reply*/) {
        given_key_ = key;
        writer_.comment("The name is yours. Next time type this, with no `;`, before `name`:");
        writer_.comment("key " + key);
        give_name(name);
      });
}

void Session::set_display(const Command& command, bool on) {
  if (!mode_) writer_.options().dialect = command.dialect;
  writer_.options().display = on;
  writer_.say("OK");
  writer_.show_board();
}

void Session::move(const ReceivedCommand& received) {
  const Square square = received.command.square;
  writer_.options().move_style = received.command.style;
  if (mode_ == Mode::LocalAi && stage_ == Stage::SettingUp) return open_against_ai(received);
  if (mode_ == Mode::RemoteAi || !latest_ || !latest_->our_turn) return writer_.refuse();
  // After taking back every move, a 2013 client may open as the other colour.
  if (writer_.options().dialect == course::Dialect::Of2013 && latest_->game.moves().empty() &&
      course::Game::opener(square) == opposite(latest_->color)) {
    mirrored_ = !mirrored_;
    latest_ = latest_->mirrored();
    writer_.set_game(latest_->game);
  }
  // The client that writes "d 3" ends it with a NUL too, but looks only at the start of each read.
  const bool together = received.bare_nul && !received.command.style.spaced;
  const auto on_accepted = [this, square, together](const Reply& /*reply*/) {
    if (together) outbox().hold();
    writer_.accept_move(square);
  };
  ask_or_refuse({.kind = Request::Move, .square = mirrored_ ? square.mirrored() : square},
                on_accepted,
                /*explain_refusal=*/false);
}

// The referee's game is made only now, since the difficulty and the colour were open until now.
void Session::open_against_ai(const ReceivedCommand& received) {
  const auto color = course::Game::opener(received.command.square);
  const bool either_opens = writer_.options().dialect == course::Dialect::Of2013;
  if (!color || (color == Color::Black && !either_opens)) return writer_.refuse();
  if (is_adaptive() && name_.empty()) return writer_.refuse(adaptive_needs_name);
  stage_ = Stage::Starting;
  const auto on_reply = [this, received](const Reply& reply) {
    if (!reply.error) return inbox_.commands().push_front(received);
    // If a difficulty's player is broken, ILLEGAL would only make a client retry for ever.
    if (!opponent_.is_plugin || !is_refusal(*reply.error)) return dismiss(reply.error->what());
    stage_ = Stage::SettingUp;
    writer_.refuse(reply.error->what());
  };
  ask({.kind = Request::PlayAi,
       .opponent = opponent_,
       .name = name_,
       .name_key = name_key_,
       .color = *color},
      on_reply);
}

void Session::rewind(Request::Kind kind) {
  if (mode_ != Mode::LocalAi || stage_ != Stage::Playing) return writer_.refuse();
  const auto on_rewound = [this](const Reply& /*reply*/) {
    if (latest_) writer_.set_game(latest_->game);
    writer_.say("OK");
    writer_.show_board();
  };
  ask_or_refuse({kind}, on_rewound, /*explain_refusal=*/false);
}

void Session::abort() {
  owes_ok_ = true;
  leave(Leaving::Abort);
}

void Session::ask_or_refuse(Request request, OnReply on_success, bool explain_refusal) {
  ask(std::move(request),
      [this, on_success = std::move(on_success), explain_refusal](const Reply& reply) {
        if (!reply.error) return on_success(reply);
        if (!is_refusal(*reply.error)) return dismiss(reply.error->what());
        writer_.refuse(explain_refusal ? reply.error->what() : "");
      });
}

}  // namespace arbiter::gateway
