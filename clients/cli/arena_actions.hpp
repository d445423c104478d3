// What `arbiter arena`, `login`, `logout` and `submit` do, once their arguments are read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <arbiter/text.hpp>

#include "cli/logins.hpp"
#include "cli/referee_link.hpp"

namespace arbiter::cli {

struct ArenaArguments {
  std::string arena;
  std::string id;
  std::string path;  // the file or the folder to read
  RefereeFlags referee;
  bool json = false;

  std::string code;
  std::string codes_file;
  std::optional<std::string> deadline;
  std::optional<bool> publish;
  std::string name;
  std::string role = "student";
  std::string team;
  std::vector<std::string> ids;
  bool undo = false;
  std::string opponent;
  int number = 0;
  std::int64_t game = 0;
  bool all = false;
  bool early = false;
  bool again = false;
  std::string out;
  std::string gradebook;
  std::string spreadsheet;
  std::string feedback;

  // A request about this arena and, if it takes an id, about this student.
  template <typename Request>
  [[nodiscard]] Request request() const {
    Request made;
    made.set_arena(printable(arena));
    if constexpr (requires { made.id(); }) made.set_id(printable(id));
    return made;
  }

  [[nodiscard]] RefereeFlags signed_in() const { return with_login(arena, referee); }
};

// In arena_student_actions.cpp.
void log_in(const ArenaArguments& arguments);
void log_out(const ArenaArguments& arguments);
void submit_to_arena(const ArenaArguments& arguments);
void list_arenas(const ArenaArguments& arguments);
void print_arena_standings(const ArenaArguments& arguments);
void print_arena_versions(const ArenaArguments& arguments);
void print_arena_games(const ArenaArguments& arguments);
void challenge_in_arena(const ArenaArguments& arguments);
void download_from_arena(const ArenaArguments& arguments);
void print_new_code(const ArenaArguments& arguments);
void sign_out_everywhere(const ArenaArguments& arguments);

// In arena_staff_actions.cpp.
void create_arena(const ArenaArguments& arguments);
void load_arena_roster(const ArenaArguments& arguments);
void set_arena(const ArenaArguments& arguments);
void add_to_arena(const ArenaArguments& arguments);
void extend_deadline(const ArenaArguments& arguments);
void make_team(const ArenaArguments& arguments);
void drop_from_arena(const ArenaArguments& arguments);
void print_arena_overview(const ArenaArguments& arguments);
void run_arena_final(const ArenaArguments& arguments);

}  // namespace arbiter::cli
