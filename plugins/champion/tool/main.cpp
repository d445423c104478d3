#include <cstdio>
#include <exception>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/tool/commands.hpp"
#include "champion/tool/protocols.hpp"
#include "notation/positions.hpp"

namespace arbiter::champion {
namespace {

constexpr int failed_status = 1;
constexpr int wrong_call_status = 2;

std::filesystem::path shipped_weights() {
  const auto installation =
      std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  return installation / ARBITER_PLUGIN_DIR / "champion.data" / weights_file_name;
}

class Tool {
 public:
  explicit Tool(CLI::App& app) : app_(app) {
    add_solve();
    add_analyze();
    add_protocol("gtp", "Play by the Go Text Protocol on standard input and output", speak_gtp);
    add_protocol("nboard", "Play by the NBoard protocol on standard input and output",
                 speak_nboard);
    add_perft();
    add_bench();
    add_openings();
    add_train();
  }

 private:
  CLI::App& add_command(const std::string& name, const std::string& purpose,
                        const std::string& example) {
    return *app_.add_subcommand(name, purpose)
                ->footer("Example:\n  arbiter-engine " + name + " " + example);
  }

  void add_json(CLI::App& command) { command.add_flag("--json", json_, "Print JSON"); }

  void add_kernel(CLI::App& command) {
    command.add_option("--kernel", kernel_,
                       "avx512, avx2 or portable; by default the fastest here");
  }

  void run_with_engine(CLI::App& command, const std::function<void(Engine&)>& run) {
    command.add_option("--threads", settings_.threads, "Threads that search")
        ->check(CLI::Range(1, max_threads));
    command.add_option("--hash", settings_.hash_megabytes, "Size of the transposition table in MB")
        ->check(CLI::Range(1, max_hash_megabytes));
    command.add_option("--weights", weights_,
                       "A file from `train`, in place of the shipped weights");
    command.add_flag("--cpu-clock", settings_.cpu_clock, "Count CPU time, not time on the wall");
    add_kernel(command);
    command.callback([this, run] {
      settings_.kernel = &find_kernel(kernel_);
      const Weights weights =
          Weights::load(weights_.empty() ? shipped_weights().string() : weights_);
      Engine engine(weights, settings_);
      run(engine);
    });
  }

  void add_thinking(CLI::App& command) {
    command.add_option("--depth", thinking_.depth, "Look no more moves ahead")
        ->check(CLI::Range(1, 60));
    command
        .add_option_function<double>(
            "--move-time", [this](double seconds) { thinking_.move_time = Seconds(seconds); },
            "Think no longer about a position, as in 100ms or 2s")
        ->transform(
            CLI::AsNumberWithUnit(std::map<std::string, double>{{"ms", 1e-3}, {"s", 1}, {"m", 60}})
                .description(""))
        ->check(CLI::Range(1e-3, 86400.0).description(""))
        ->type_name("TIME");
  }

  void add_solve() {
    auto& command =
        add_command("solve", "Find the best move and exact score of each position in a file",
                    "endgames.obf --threads 2 --json");
    command.add_option("FILE", file_, "A position a line: 64 of X, O and -, then X or O to move")
        ->required();
    add_json(command);
    run_with_engine(command, [this](Engine& engine) { print_solutions(engine, file_, json_); });
  }

  void add_analyze() {
    auto& command =
        add_command("analyze", "Show each mistake of a game, and the score of every move after it",
                    "f5d6c3d3c4b3 --move-time 500ms");
    command.add_option("MOVES", moves_, "The game so far, as in f5d6c3")->default_str("");
    command.add_option("--position", position_,
                       "Where the game begins: 64 of X, O and -, then X or O to move");
    command.add_flag("--no-review", skips_review_, "Look at the last position only");
    add_thinking(command);
    add_json(command);
    run_with_engine(command, [this, &command](Engine& engine) {
      Game game(position_ ? notation::parse_position(*position_) : reversi::Board{});
      game.play_all(join(moves_, " "));
      if (!thinking_.move_time && command.count("--depth") == 0) {
        thinking_.move_time = Seconds(0.25);
      }
      const Limits limits{.depth = thinking_.depth, .hard_time = thinking_.move_time};
      print_analysis(engine, {game, limits, !skips_review_}, json_);
    });
  }

  void add_protocol(const std::string& name, const std::string& purpose,
                    decltype(speak_gtp)* speak) {
    auto& command = add_command(name, purpose, "--move-time 500ms");
    add_thinking(command);
    run_with_engine(command, [this, speak](Engine& engine) {
      thinking_.remarks = &std::cerr;
      speak(engine, thinking_, std::cin, std::cout);
    });
  }

  void add_perft() {
    auto& command = add_command("perft", "Count the games of a given length", "11");
    command.add_option("DEPTH", perft_depth_, "Plies, a pass counting as one")
        ->required()
        ->check(CLI::Range(0, 20));
    add_kernel(command);
    add_json(command);
    command.callback([this] { print_perft(find_kernel(kernel_), perft_depth_, json_); });
  }

  void add_bench() {
    auto& command = add_command(
        "bench", "Search fixed positions; on one thread the node count is the search's signature",
        "--kernel portable");
    command.add_option("--depth", bench_depth_, "Depth in the midgame")->check(CLI::Range(1, 24));
    add_json(command);
    run_with_engine(command, [this](Engine& engine) { print_bench(engine, bench_depth_, json_); });
  }

  void add_openings() {
    auto& command = add_command("openings", "Print random openings that leave the sides level",
                                "--count 100 > level.txt");
    command.add_option("--count", openings_.count, "How many")->check(CLI::Range(1, 1'000'000));
    command.add_option("--plies", openings_.plies, "Moves in each")->check(CLI::Range(1, 40));
    command.add_option("--margin", openings_.margin, "The largest lead, in discs")
        ->check(CLI::Range(0.0, 64.0));
    command.add_option("--depth", openings_.depth, "Depth of the search that judges")
        ->check(CLI::Range(1, 60));
    command.add_option("--seed", openings_.seed, "Chooses the random moves");
    run_with_engine(command, [this](Engine& engine) { print_openings(engine, openings_); });
  }

  void add_train() {
    auto& command = add_command("train", "Make weights by self-play, or resume doing so",
                                "training --scale 0.1");
    command.add_option("FOLDER", training_.folder, "Keeps each generation's weights")
        ->required()
        ->default_str("");
    command.add_option("--generations", training_.generations, "Stop after this one")
        ->check(CLI::Range(1, 1000));
    command.add_option("--scale", training_.scale, "Multiplies the number of games")
        ->check(CLI::Range(1e-4, 100.0));
    command.add_option("--threads", training_.threads, "Any number gives the same weights")
        ->check(CLI::Range(1, max_threads));
    command.callback([this] { print_training(training_); });
  }

  CLI::App& app_;
  Settings settings_;
  std::string kernel_{fastest_kernel().name};
  std::string weights_;
  Thinking thinking_;
  bool json_ = false;
  std::string file_;
  std::vector<std::string> moves_;
  std::optional<std::string> position_;
  bool skips_review_ = false;
  int perft_depth_ = 0;
  int bench_depth_ = 12;
  OpeningsRequest openings_;
  Training training_;
};

int run_tool(int argc, char** argv) {
  CLI::App app("Arbiter's Reversi engine", "arbiter-engine");
  app.footer("Example:\n  arbiter-engine analyze f5d6c3d3c4");
  app.set_version_flag("--version", CHAMPION_VERSION);
  app.option_defaults()->always_capture_default();
  app.require_subcommand(1);
  Tool tool(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // CLI11 would say only that a subcommand is required.
    if (app.get_subcommands().empty() && app.remaining_size() > 0) {
      throw Error(Error::Invalid, "unknown command " + quote(app.remaining()[0]) + " (see --help)");
    }
    return app.exit(error) == 0 ? 0 : wrong_call_status;
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || !std::cout.flush()) {
    throw Error(Error::Failed, "cannot write the output");
  }
  return 0;
}

}  // namespace
}  // namespace arbiter::champion

int main(int argc, char** argv) {
  using namespace arbiter::champion;
  std::ios::sync_with_stdio(false);  // for CommandReader::has_waiting
  try {
    return run_tool(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "arbiter-engine: " << error.what() << '\n';
    const auto* known = dynamic_cast<const arbiter::Error*>(&error);
    return known != nullptr && known->kind() == arbiter::Error::Invalid ? wrong_call_status
                                                                        : failed_status;
  }
}
