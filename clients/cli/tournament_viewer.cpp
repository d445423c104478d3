#include "cli/tournament_viewer.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/known_rules.hpp"
#include "cli/match_flags.hpp"
#include "cli/output.hpp"
#include "cli/result_tables.hpp"
#include "exports/spreadsheet.hpp"
#include "reports/gradebook.hpp"
#include "reports/import_file.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "tournament/conditions.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::cli {

void refuse_workbook(const std::filesystem::path& gradebook) {
  if (!exports::is_workbook(gradebook)) return;
  const std::string extension = lower_case(gradebook.extension().native());
  throw Error(Error::Invalid,
              "the gradebook is CSV, so end its name in .csv, not " + quote(extension));
}

TournamentViewer::TournamentViewer(const TournamentOutputs& outputs, const v1::TournamentSpec& spec)
    : json_(outputs.json),
      entries_(static_cast<int>(std::ranges::count(spec.entries(), "", &v1::Entry::problem))),
      open_ended_(spec.settings().has_sprt()) {
  if (outputs.gradebook) refuse_workbook(*outputs.gradebook);
  if (outputs.spreadsheet) refuse_workbook(*outputs.spreadsheet);
  if (outputs.faults) faults_.emplace(known_rules(), *outputs.faults);
  if (outputs.feedback) feedback_.emplace(known_rules(), *outputs.feedback);
  if (outputs.out) {
    const Rules& rules = tournament::rules_for(known_rules(), spec.settings());
    const auto& options = spec.settings().options();
    writer_.emplace(known_rules(), *outputs.out, &rules,
                    complete_options(rules, {options.begin(), options.end()}));
    require_room_for_starts(*outputs.out, spec.settings(), rules);
  }
  if (outputs.gradebook) gradebook_.emplace(*outputs.gradebook);
  if (outputs.spreadsheet) spreadsheet_.emplace(*outputs.spreadsheet);
  if (outputs.html) html_.emplace(known_rules(), *outputs.html);
}

void TournamentViewer::take(const v1::TournamentUpdate& update) {
  if (!update.notice().empty()) progress_.warn_once(update.notice());
  if (update.entries_ready() > 0) progress_.show(update.entries_ready(), entries_, "entries");
  if (update.has_progress()) show(update.progress());
  if (update.has_games_played()) games_played_ = update.games_played();
  if (update.has_tournament()) {
    tournament_ = update.tournament();
    missing_shards_.assign(update.missing_shards().begin(), update.missing_shards().end());
  }
  for (const v1::GameRecord& record : update.records()) take_record(record);
  if (!feedback_ || update.records().size() + update.extra_records().size() == 0) return;
  feedback_->begin(tournament_);
  for (const v1::GameRecord& record : update.records()) feedback_->add(record, false);
  for (const v1::GameRecord& record : update.extra_records()) feedback_->add(record, true);
}

void TournamentViewer::show(const v1::TournamentSummary& summary) {
  if (!running_name_ && summary.games() > 0 && !summary.name().empty()) {
    progress_.say(fmt::format("Resuming {}, with {} already played\n", quote(summary.name()),
                              reports::counted(summary.games(), "game")));
  }
  running_name_ = summary.name();
  if (summary.extra_games_planned() > 0) {
    return progress_.show(summary.extra_games(), summary.extra_games_planned(), "games for grades");
  }
  const std::string round = fmt::format("round {} of {}", summary.round(), summary.rounds());
  progress_.show(summary.games(), open_ended_ ? 0 : summary.games_planned(), "games",
                 summary.rounds() > 0 ? round : "");
}

void TournamentViewer::take_record(const v1::GameRecord& record) {
  if (writer_) writer_->write(record);
  if (html_) html_->add(record);
  if (faults_) faults_->add(record);
  if (records_++ % 500 == 0) progress_.show(records_, summary().games(), "games written");
}

void TournamentViewer::print_standings() {
  const v1::Tournament named = tournament::with_real_names(tournament_);
  for (const std::string& warning : named.warnings()) progress_.warn_once(warning);
  progress_.clear();
  if (json_) {
    print_json(reports::json_of(named));
  } else {
    print_tournament(named);
  }
}

void TournamentViewer::commit_outputs() {
  const v1::Tournament named = tournament::with_real_names(tournament_);
  if (gradebook_) {
    gradebook_->append(reports::course_gradebook(named));
    gradebook_->commit();
  }
  if (spreadsheet_) {
    spreadsheet_->append(reports::gradebook(named));
    spreadsheet_->commit();
  }
  if (writer_) writer_->commit();
  if (html_) html_->commit(tournament_);
  if (faults_) faults_->commit(tournament_);
  if (feedback_) {
    feedback_->begin(tournament_);
    feedback_->commit();
  }
}

}  // namespace arbiter::cli
