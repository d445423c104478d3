#include "terminal/screen.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>

#define NCURSES_NOMACROS
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <termcap.h>
#include <unistd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::terminal {
namespace {

struct Shade {
  int of_256;
  int of_8;
};

// In the order of Color.
constexpr auto shades = std::to_array<Shade>({
    {-1, -1},
    {16, COLOR_BLACK},
    {231, COLOR_WHITE},
    {245, -1},
    {196, COLOR_RED},
    {33, COLOR_CYAN},
    {220, COLOR_YELLOW},
    {28, COLOR_GREEN},
    {70, COLOR_CYAN},
    {22, COLOR_BLACK},
    {18, COLOR_BLUE},
    {26, COLOR_CYAN},
    {130, COLOR_YELLOW},
    {223, COLOR_WHITE},
});

int color_number(Color color) {
  const Shade shade = shades.at(static_cast<std::size_t>(color));
  return COLORS >= 256 ? shade.of_256 : shade.of_8;
}

wchar_t ascii_stand_in(char32_t code) {
  static constexpr auto stand_ins = std::to_array<std::pair<std::u32string_view, wchar_t>>({
      {U"●", L'X'},   {U"○", L'O'},  {U"♚", L'B'},  {U"♔", L'W'},
      {U"·", L'.'},   {U"─━", L'-'}, {U"│┃", L'|'}, {U"•┌┐└┘├┤┬┴┼╭╮╰╯", L'+'},
      {U"■▒█", L'#'}, {U"□", L'='},  {U"▀", L'"'},  {U"▄", L'_'},
      {U"♣", L'C'},   {U"♦", L'D'},  {U"♥", L'H'},  {U"♠", L'S'},
      {U"▶", L'>'},   {U"▲", L'^'},  {U"▼", L'v'},
  });
  if (code < 0x80) return static_cast<wchar_t>(code);
  for (const auto& [codes, plain] : stand_ins) {
    if (codes.find(code) != std::u32string_view::npos) return plain;
  }
  return L'?';
}

constexpr wint_t control(char letter) { return letter - '@'; }

// A press and its release that arrive together make one KEY_MOUSE, with the release on top.
Input mouse_input() {
  for (MEVENT event{}; getmouse(&event) == OK;) {
    if ((event.bstate & BUTTON4_PRESSED) != 0) return {Input::PageUp};
    if ((event.bstate & BUTTON5_PRESSED) != 0) return {Input::PageDown};
    if ((event.bstate & BUTTON1_PRESSED) != 0) {
      return {.kind = Input::Click, .point = {event.x, event.y}};
    }
  }
  return {};
}

Input special_input(wint_t key) {
  if (key >= KEY_F(1) && key <= KEY_F(12)) {
    return {.kind = Input::Function, .number = static_cast<int>(key - KEY_F0)};
  }
  switch (key) {
    case KEY_UP:
      return {Input::Up};
    case KEY_DOWN:
      return {Input::Down};
    case KEY_LEFT:
      return {Input::Left};
    case KEY_RIGHT:
      return {Input::Right};
    case KEY_PPAGE:
      return {Input::PageUp};
    case KEY_NPAGE:
      return {Input::PageDown};
    case KEY_BTAB:
      return {Input::Previous};
    case KEY_ENTER:
      return {Input::Enter};
    case KEY_BACKSPACE:
      return {Input::Backspace};
    case KEY_MOUSE:
      return mouse_input();
    default:
      return {};
  }
}

// A sequence that terminfo does not list must not be taken for typing. One kind is understood: a
// click in xterm's newer form, which terminals send whatever TERM says.
Input escape_input() {
  constexpr std::size_t longest = 32;
  wint_t key = 0;
  const int found = wget_wch(stdscr, &key);
  if (found == OK && key != '[') unget_wch(static_cast<wchar_t>(key));
  if (found == KEY_CODE_YES) ungetch(static_cast<int>(key));
  if (found != OK || key != '[') return {Input::Escape};
  std::string parameters;
  while (wget_wch(stdscr, &key) == OK && key < '@' && parameters.size() < longest) {
    parameters += static_cast<char>(key);
  }
  const auto parts = split(parameters, ";");
  if (key != 'M' || parts.size() != 3 || parts[0] != "<0") return {};
  const auto place = [](std::string_view text) {
    return parse_number<short>(text).value_or(0) - 1;
  };
  return {.kind = Input::Click, .point = {place(parts[1]), place(parts[2])}};
}

Input character_input(wint_t key) {
  switch (key) {
    case '\r':
    case '\n':
      return {Input::Enter};
    case '\t':
      return {Input::Next};
    case '\b':
    case 0x7f:
      return {Input::Backspace};
    case control('['):
      return escape_input();
    case control('U'):
      return {Input::Escape};
    case control('C'):
    case control('D'):
      return {Input::Quit};
    case control('L'):
      clearok(curscr, true);
      return {};
    default:
      return key < ' ' ? Input{} : Input{Input::Text, to_utf8(key)};
  }
}

std::optional<Input> waiting_input() {
  wint_t key = 0;
  const int found = wget_wch(stdscr, &key);
  if (found == ERR) return std::nullopt;
  return found == KEY_CODE_YES ? special_input(key) : character_input(key);
}

Input next_input(std::chrono::milliseconds timeout) {
  if (auto input = waiting_input()) return *input;
  pollfd keyboard{STDIN_FILENO, POLLIN, 0};
  poll(&keyboard, 1, static_cast<int>(timeout.count()));
  if ((keyboard.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) return {Input::Quit};
  return waiting_input().value_or(Input{});
}

}  // namespace

struct Screen::Curses {
  SCREEN* screen = nullptr;
  bool unicode = false;
  bool colored = false;
  Point last_click{-1, -1};
  std::chrono::steady_clock::time_point last_click_at{};
};

bool Screen::available() {
  const char* type = std::getenv("TERM");
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && type != nullptr &&
         tgetent(nullptr, type) == 1 && tgetstr("cm", nullptr) != nullptr;
}

Screen::Screen() : curses_(std::make_unique<Curses>()) {
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  curses_->unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  curses_->screen = newterm(nullptr, stdout, stdin);
  if (curses_->screen == nullptr) {
    throw Error(Error::Failed, "cannot use this terminal: check TERM");
  }
  const char* no_color = std::getenv("NO_COLOR");
  curses_->colored = (no_color == nullptr || *no_color == '\0') && has_colors() &&
                     start_color() == OK && use_default_colors() == OK;
  raw();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(50);
  mouseinterval(0);
  mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, nullptr);
}

Screen::~Screen() {
  endwin();
  delscreen(curses_->screen);
}

Size Screen::size() const { return {COLS, LINES}; }

void Screen::show(const Canvas& canvas) {
  werase(stdscr);
  for (int y = 0; y < LINES; ++y) {
    for (int x = 0; x < COLS; ++x) {
      const auto [code, style] = canvas.at({x, y});
      if (code == 0) continue;
      const int pair =
          curses_->colored ? alloc_pair(color_number(style.ink), color_number(style.paper)) : 0;
      const attr_t look = (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0);
      const wchar_t shown = curses_->unicode ? static_cast<wchar_t>(code) : ascii_stand_in(code);
      wattr_set(stdscr, look, static_cast<short>(std::max(pair, 0)), nullptr);
      mvwaddnwstr(stdscr, y, x, &shown, 1);
    }
  }
  wrefresh(stdscr);
}

Input Screen::read(std::chrono::milliseconds timeout) {
  constexpr std::chrono::milliseconds double_click(400);
  Input input = next_input(timeout);
  if (input.kind != Input::Click) return input;
  const auto when = std::chrono::steady_clock::now();
  const Point last = std::exchange(curses_->last_click, input.point);
  const auto pause = when - std::exchange(curses_->last_click_at, when);
  input.repeated = last.x == input.point.x && last.y == input.point.y && pause < double_click;
  return input;
}

}  // namespace arbiter::terminal
