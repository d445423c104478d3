#include "entries/make_commands.hpp"
#include "entries/source_kinds.hpp"
#include "entries/source_text.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::tournament;
  for (const char* name : {"bot.cpp", "bot.py", "Bot.java", "Makefile"}) {
    const SourceText text(std::string(input), name);
    for (const std::string& include : text.includes()) require(include.size() > 1);
    for (const auto& found : text.top_level_classes()) require(found.offset < input.size());
    for (const auto& names : {text.strings(), text.words(), text.imported_names()}) {
      for (const std::string& word : names) require(word.size() <= input.size());
    }
    for (const std::string& pattern : text.name_patterns())
      require(pattern.find('*') != std::string::npos);
    require(text.class_with("main").size() <= 2 * input.size());
    require(!text.always_defines_main() || text.matches("main"));
  }
  const MakeCommands commands{std::string(input)};
  require(!commands.makes_rival_libraries("src/bot.cpp") ||
          !commands.makes_only_a_program("src/bot.cpp"));
  const auto flags = commands.flags_of("src/bot.cpp", "/entry");
  for (const std::string& flag : flags.value_or(MakeCommands::Words())) require(flag.size() > 2);
  for (const std::string& target : library_targets(std::string(input)))
    require(target.front() != '-');
  require(without_backup_words(input).native().size() <= input.size() + 1);
}
