#include "course/command.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <arbiter/text.hpp>

namespace arbiter::course {
namespace {

struct Keyword {
  std::string_view word;
  Command::Kind kind;
  Dialect dialect = Dialect::Of2010;
  Mode mode = Mode::LocalAi;
};

constexpr auto keywords = std::to_array<Keyword>({
    {"ok", Command::Acknowledge},
    {"local-ai", Command::ChooseMode},
    {"wait-human", Command::ChooseMode, Dialect::Of2010, Mode::WaitHuman},
    {"local-vs-remote-ai", Command::ChooseMode, Dialect::Of2010, Mode::RemoteAi},
    {"human-ai", Command::ChooseMode, Dialect::Of2013},
    {"ai-ai", Command::ChooseMode, Dialect::Of2013, Mode::RemoteAi},
    {"white", Command::ChooseColor},
    {"black", Command::ChooseColor},
    {"easy", Command::ChooseDifficulty},
    {"medium", Command::ChooseDifficulty},
    {"hard", Command::ChooseDifficulty},
    {adaptive_difficulty, Command::ChooseDifficulty},
    {"display-on", Command::DisplayOn},
    {"displayon", Command::DisplayOn},
    {"display-off", Command::DisplayOff},
    {"displayoff", Command::DisplayOff},
    {"display_on", Command::DisplayOn, Dialect::Of2013},
    {"display_off", Command::DisplayOff, Dialect::Of2013},
    {"display", Command::DisplayToggle, Dialect::Of2013},
    {"abort", Command::Abort},
    {"exit", Command::Abort},
    {"quit", Command::Abort},
    {"undo", Command::Undo},
    {"redo", Command::Redo},
    {"help", Command::Help},
    {"plugins", Command::ListPlugins},
    {"opponent", Command::ChooseOpponent},
    {"name", Command::GiveName},
    {"claim", Command::ClaimName},
    {"key", Command::GiveKey},
});

using Words = std::span<const std::string_view>;

// Letters, digits and `others` alone.
bool is_made_of(std::string_view word, std::string_view others) {
  return std::ranges::all_of(lower_case(word), [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
           others.find(c) != std::string_view::npos;
  });
}

bool read_difficulty(std::string_view word, std::string& difficulty) {
  difficulty = lower_case(word);
  return difficulty == "easy" || difficulty == "medium" || difficulty == "hard";
}

bool read_remote(std::string_view host, std::string_view port, Endpoint& remote) {
  constexpr std::size_t max_host_bytes = 253;
  if (host.size() > 2 && host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  remote = {std::string(host), parse_number<std::uint16_t>(port).value_or(0)};
  return remote.port != 0 && host.size() <= max_host_bytes && is_made_of(host, "._-:");
}

bool read_mode_arguments(Words words, Command& command) {
  const bool of_2013 = command.dialect == Dialect::Of2013;
  if (command.mode != Mode::RemoteAi) {
    return words.empty() ||
           (of_2013 && words.size() == 1 && read_difficulty(words[0], command.difficulty));
  }
  if (words.size() != (of_2013 ? 4U : 2U)) return false;
  return read_remote(words[0], words[1], command.remote) &&
         (!of_2013 || (read_difficulty(words[2], command.difficulty) &&
                       read_difficulty(words[3], command.remote_difficulty)));
}

bool read_arguments(Words words, Command& command) {
  switch (command.kind) {
    case Command::ChooseMode:
      return read_mode_arguments(words, command);
    case Command::ChooseOpponent:
      command.name = join(words, " ");
      return words.size() == 1 && is_made_of(command.name, "_-.+:=,");
    case Command::GiveKey:
      command.name = join(words, " ");
      return words.size() == 1 && is_made_of(command.name, "");
    case Command::GiveName:
    case Command::ClaimName:
      command.name = join(words, " ");
      return !words.empty() && printable(command.name) == command.name;
    default:
      return words.empty();
  }
}

}  // namespace

std::string_view without_comment(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return trim(line.substr(0, line.find(';')));
}

std::optional<std::string> comment_in(std::string_view line) {
  const std::size_t semicolon = line.find(';');
  if (semicolon == std::string_view::npos) return std::nullopt;
  return printable(line.substr(semicolon + 1));
}

std::optional<Square> parse_square(Words words) {
  return words.size() <= 2 ? Square::parse(join(words, "")) : std::nullopt;
}

std::string spell(Square square, MoveStyle style) {
  std::string text = to_string(square);
  if (style.spaced) text.insert(text.begin() + 1, ' ');
  return style.upper_case ? upper_case(text) : text;
}

Command parse_command(std::string_view line) {
  const std::vector<std::string_view> words = split(without_comment(line));
  if (words.empty()) return {.kind = Command::Blank};
  const bool capitals = upper_case(words[0]) == words[0];
  if (const auto square = parse_square(words)) {
    return {.kind = Command::Move, .style = {capitals, words.size() == 2}, .square = *square};
  }
  const std::string first = lower_case(words[0]);
  const auto* keyword = std::ranges::find(keywords, first, &Keyword::word);
  if (keyword == keywords.end()) return {};
  Command command{keyword->kind, keyword->dialect, keyword->mode, {capitals}};
  if (command.kind == Command::ChooseDifficulty) command.difficulty = first;
  return read_arguments(Words(words).subspan(1), command) ? command : Command{};
}

std::string mode_word(Mode mode) {
  if (mode == Mode::LocalAi) return "local-AI";
  return mode == Mode::WaitHuman ? "wait-human" : "local-vs-remote-AI";
}

}  // namespace arbiter::course
