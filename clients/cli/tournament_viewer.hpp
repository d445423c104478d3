#pragma once

#include <optional>
#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "cli/progress.hpp"
#include "formats/writer.hpp"
#include "reports/fault_reports.hpp"
#include "reports/feedback_pages.hpp"
#include "reports/html_report.hpp"
#include "scheduler/slurm.hpp"

namespace arbiter::cli {

// Throws for a workbook's name, since it would be replaced by a file that no spreadsheet opens.
void refuse_workbook(const std::filesystem::path& gradebook);

struct TournamentOutputs {
  std::optional<std::string> out;
  std::optional<std::string> gradebook;
  std::optional<std::string> spreadsheet;
  std::optional<std::string> html;
  std::optional<std::string> faults;
  std::optional<std::string> feedback;
  bool json = false;

  [[nodiscard]] bool need_records() const { return out || html || faults || feedback; }
};

// Shows a tournament's long calls as they go, and writes the outputs.
class TournamentViewer {
 public:
  // Throws, before any game, for an output that cannot be written.
  explicit TournamentViewer(const TournamentOutputs& outputs, const v1::TournamentSpec& spec = {});

  void take(const v1::TournamentUpdate& update);
  void print_standings();
  void commit_outputs();

  Progress& progress() { return progress_; }
  // The name that the referee gave the tournament, once its games have begun.
  [[nodiscard]] const std::optional<std::string>& running_name() const { return running_name_; }
  [[nodiscard]] int games_played() const { return games_played_; }
  [[nodiscard]] const v1::TournamentSummary& summary() const { return tournament_.summary(); }
  [[nodiscard]] const v1::Tournament& tournament() const { return tournament_; }
  [[nodiscard]] tournament::MergeOutcome outcome() const { return {summary(), missing_shards_}; }

 private:
  void show(const v1::TournamentSummary& summary);
  void take_record(const v1::GameRecord& record);

  bool json_;
  int entries_;
  bool open_ended_;
  std::optional<formats::Writer> writer_;
  std::optional<DraftFile> gradebook_;
  std::optional<DraftFile> spreadsheet_;
  std::optional<reports::HtmlReport> html_;
  std::optional<reports::FaultReports> faults_;
  std::optional<reports::FeedbackPages> feedback_;
  Progress progress_;
  v1::Tournament tournament_;
  std::vector<int> missing_shards_;
  std::optional<std::string> running_name_;
  int games_played_ = 0;
  int records_ = 0;
};

}  // namespace arbiter::cli
