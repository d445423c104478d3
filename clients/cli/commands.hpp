// Each function adds one command to `arbiter`. A command does its work in its CLI11 callback, and
// fails by throwing: Error::Invalid exits with 2, and any other error with 1.
#pragma once

namespace CLI {
class App;
}

namespace arbiter::cli {

void add_match_command(CLI::App& app);
void add_tune_command(CLI::App& app);
void add_tournament_command(CLI::App& app);
void add_grade_command(CLI::App& app);
void add_arena_commands(CLI::App& app);  // with login, logout and submit
void add_stats_command(CLI::App& app);
void add_play_command(CLI::App& app);
void add_players_command(CLI::App& app);
void add_serve_command(CLI::App& app);
void add_gateway_command(CLI::App& app);
void add_games_command(CLI::App& app);
void add_review_command(CLI::App& app);
void add_suite_command(CLI::App& app);
void add_db_command(CLI::App& app);
void add_join_command(CLI::App& app);
void add_plugin_command(CLI::App& app);
void add_rules_command(CLI::App& app);
void add_doctor_command(CLI::App& app);

}  // namespace arbiter::cli
