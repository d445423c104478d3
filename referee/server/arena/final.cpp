#include "arena/final.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "arena/builds.hpp"
#include "arena/entrants.hpp"
#include "entries/tournament_source.hpp"
#include "entries/upload.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "log/log.hpp"
#include "reports/feedback_pages.hpp"
#include "reports/gradebook.hpp"
#include "reports/import_file.hpp"
#include "reports/results_json.hpp"
#include "scheduler/tournament_handlers.hpp"
#include "store/lost_upload.hpp"
#include "threads/periodic_task.hpp"
#include "tournament/deadline.hpp"
#include "tournament/formats.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::arena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_feedback_bytes = std::size_t{256} << 20U;

Error files_are_lost(const Entrant& entrant) {
  return {Error::BadData,
          fmt::format("the referee has lost the files of {}; submit another version for them or "
                      "drop them, and start the final again",
                      quote(entrant.real_name()))};
}

class FinalRun {
 public:
  FinalRun(Referee& referee, const RefereeSettings& settings, std::int64_t arena,
           std::stop_token stop)
      : referee_(referee), settings_(settings), arena_id_(arena), stop_(std::move(stop)) {}

  void play() {
    while (!take_entries()) {
      if (!sleep_unless_stopped(std::chrono::milliseconds(200), stop_)) return;
    }
    const ScratchFolder scratch(private_build_cache(settings_));
    v1::RunTournamentRequest request;
    *request.mutable_spec() = spec(scratch.path());
    if (const auto failure = catch_error(
            [&] { feedback_.emplace(referee_.registry(), scratch.path() / "feedback"); })) {
      notices_.push_back(std::string("there are no feedback pages: ") + failure->what());
    }
    request.set_with_records(feedback_.has_value());
    const auto take = [this](const v1::TournamentUpdate& update) { take_update(update); };
    const auto check = [this](const v1::TournamentSpec& built) { require_accepted_to_play(built); };
    tournament::TournamentHandlers{referee_, settings_, take, stop_, check}.run(request);
    store_reports();
  }

  void change_final(const std::function<void(v1::Final&)>& change) {
    referee_.store().write_and_wait([&](Database& database) {
      ArenaRow arena = load_arena(database, arena_id_);
      change(*arena.stored.mutable_final());
      save_arena(database, arena);
      if (arena.stored.final().state() != v1::FINAL_STATE_RUNNING) {
        raise_revision(database, arena_id_);
      }
    });
  }

 private:
  // Every receipt is honoured, so this is false while an upload that could count is unchecked.
  bool take_entries() {
    bool is_ready = true;
    referee_.store().write_and_wait([&](Database& database) {
      arena_ = load_arena(database, arena_id_);
      entrants_ = load_entrants(database, arena_);
      for (const auto& version :
           versions_in_state(database, arena_id_, v1::VERSION_STATE_PENDING)) {
        const auto entrant = std::ranges::find(entrants_, version.entrant, &Entrant::id);
        if (entrant == entrants_.end() ||
            (entrant->playing && entrant->playing->number() > version.number())) {
          continue;
        }
        is_ready = false;
        if (version.version().problem().empty()) continue;
        throw Error(Error::Refused,
                    fmt::format("version {} of {} cannot be checked, and the referee's log says "
                                "why; mend that, or submit another version for them",
                                version.number(), quote(entrant->real_name())));
      }
      if (!is_ready) return;
      arena_.stored.mutable_final()->set_outdated(false);
      save_arena(database, arena_);
    });
    return is_ready;
  }

  v1::Entry entry_of(const Entrant& entrant, const fs::path& folder) {
    v1::Entry entry;
    referee_.store().read([&](Database& database) {
      // A lost version that came after the one that plays may be the one that should count.
      for (const VersionRow& row : load_versions(database, entrant.id, INT32_MAX, INT32_MAX)) {
        if (entrant.playing && row.number() <= entrant.playing->number()) break;
        if (row.version().problem() == lost_upload_problem) throw files_are_lost(entrant);
      }
      if (entrant.playing) {
        const auto upload = find_upload(database, *entrant.playing);
        if (!upload || tournament::hash_of(*upload) != entrant.playing->version().hash()) {
          throw files_are_lost(entrant);
        }
        entry = write_entry(arena_.spec(), *upload, folder / std::to_string(entrant.id));
      } else if (const auto latest = latest_version(database, entrant.id)) {
        const std::string& problem = latest->version().problem();
        const std::string log = find_log(database, *latest).value_or("");
        entry.set_problem(log.starts_with(problem) ? log : problem + '\n' + log);
      } else {
        entry.set_problem("no submission");
        entry.mutable_authors()->set_missing(true);
      }
    });
    entry.mutable_authors()->set_pseudonym(entrant.members.front().stored.pseudonym());
    for (const AccountRow& member : entrant.members) {
      *entry.mutable_authors()->add_students() = member.student();
      by_student_[member.student().id()] = &entrant;
    }
    return entry;
  }

  v1::TournamentSpec spec(const fs::path& folder) {
    tournament::TournamentSource source{arena_.spec().tournament()};
    for (const Entrant& entrant : entrants_) source.students.push_back(entry_of(entrant, folder));
    v1::TournamentSpec spec = source.completed();
    spec.set_name(arena_.name() + "-final");
    spec.set_default_name(true);
    // The arena keeps its shipped game, even if a library has since taken that name.
    if (spec.settings().rules_hash().empty()) *spec.mutable_settings()->mutable_game() += '@';
    spec.set_source(fmt::format("arena {}", arena_id_));
    *spec.mutable_roster() = arena_.stored.roster();
    spec.mutable_roster()->set_show_names(arena_.spec().show_names());
    return spec;
  }

  // Its author was told that it works, so what has changed since is more likely our machine.
  void require_accepted_to_play(const v1::TournamentSpec& built) const {
    std::vector<std::string> failures;
    for (const v1::Entry& entry : built.entries()) {
      if (entry.problem().empty() || entry.authors().students().empty()) continue;
      const Entrant& entrant = *by_student_.at(entry.authors().students(0).id());
      if (!entrant.playing) continue;
      failures.push_back(fmt::format("version {} of {} was accepted, but now {}",
                                     entrant.playing->number(), quote(entrant.real_name()),
                                     tournament::brief_problem(entry)));
    }
    if (failures.empty()) return;
    throw Error(Error::Refused, join(failures, "\n") +
                                    "\nNobody has been graded. Mend the cause, submit another "
                                    "version for them or drop them, and start the final again");
  }

  void take_update(const v1::TournamentUpdate& update) {
    if (!update.notice().empty()) notices_.push_back(update.notice());
    if (update.has_tournament()) tournament_ = update.tournament();
    if (update.has_progress() || update.has_tournament()) {
      const auto& summary = update.has_progress() ? update.progress() : tournament_.summary();
      change_final([&](v1::Final& final) {
        final.set_tournament(summary.name());
        final.set_games(summary.games() + summary.extra_games());
        final.set_games_planned(summary.games_planned() + summary.extra_games_planned());
      });
    }
    if (!feedback_) return;
    if (update.has_tournament()) feedback_->begin(tournament_);
    for (const v1::GameRecord& record : update.records()) feedback_->add(record, false);
    for (const v1::GameRecord& record : update.extra_records()) feedback_->add(record, true);
  }

  void store_report(const std::string& name, const std::string& content) {
    referee_.store().write_and_wait(
        [&](Database& database) { save_report(database, arena_id_, name, content); });
  }

  // `graded` is a standing, or an entry that could not play.
  template <typename Graded>
  void store_result(const Graded& graded, const std::string& name, int rank) {
    if (graded.authors().students().empty()) return;
    const Entrant& entrant = *by_student_.at(graded.authors().students(0).id());
    v1::Entrant result;
    result.set_final_rank(rank);
    if (graded.has_grade()) *result.mutable_grade() = graded.grade();
    result.set_has_feedback(feedback_.has_value());
    store_report(final_result_name(entrant.id), result.SerializeAsString());
    if (!feedback_) return;
    store_report(final_report_name(v1::FINAL_REPORT_FEEDBACK, entrant.id),
                 read_file(feedback_->file_of(name), max_feedback_bytes));
  }

  // None of them is shown until the final is marked as finished, which comes last.
  void store_reports() {
    if (feedback_) feedback_->commit();
    referee_.store().write_and_wait(
        [&](Database& database) { delete_reports(database, arena_id_, "final/"); });
    for (const v1::Standing& standing : tournament_.standings()) {
      store_result(standing, standing.tally().name(), standing.rank());
    }
    for (const v1::Entry& entry : tournament_.excluded()) store_result(entry, entry.name(), 0);
    const v1::Tournament named = tournament::with_real_names(tournament_);
    store_report(final_report_name(v1::FINAL_REPORT_GRADEBOOK), reports::course_gradebook(named));
    store_report(final_report_name(v1::FINAL_REPORT_SPREADSHEET), reports::gradebook(named));
    store_report(final_report_name(v1::FINAL_REPORT_RESULTS),
                 reports::json_text(reports::json_of(named)));
    change_final([&](v1::Final& final) {
      final.set_state(v1::FINAL_STATE_FINISHED);
      final.mutable_notices()->Assign(notices_.begin(), notices_.end());
      final.mutable_notices()->MergeFrom(named.warnings());
    });
  }

  Referee& referee_;
  const RefereeSettings& settings_;
  std::int64_t arena_id_;
  std::stop_token stop_;
  ArenaRow arena_;
  std::vector<Entrant> entrants_;
  std::map<std::string, const Entrant*> by_student_;
  std::optional<reports::FeedbackPages> feedback_;
  v1::Tournament tournament_;
  std::vector<std::string> notices_;
};

}  // namespace

void ask_for_final(Database& database, ArenaRow arena, bool early) {
  if (arena.stored.final().state() == v1::FINAL_STATE_RUNNING) return;
  const auto require_passed = [&](std::int64_t deadline, const std::string& whose) {
    if (early || (deadline != 0 && deadline < calendar_ms())) return;
    throw Error(Error::Refused,
                (deadline == 0 ? "the arena has no deadline"
                               : whose + " may upload until " + tournament::format_time(deadline)) +
                    "; wait or set an earlier deadline, or start the final early (--early)");
  };
  require_passed(arena.spec().deadline_ms(), "the class");
  for (const Entrant& entrant : load_entrants(database, arena)) {
    require_passed(deadline_of(arena, entrant.members), quote(entrant.real_name()));
  }
  // The cause may have been mended, so only a check that fails from now on stops the final.
  for (VersionRow& version : versions_in_state(database, arena.id, v1::VERSION_STATE_PENDING)) {
    version.stored.mutable_version()->clear_problem();
    save_version(database, version);
  }
  arena.stored.clear_final();
  arena.stored.mutable_final()->set_state(v1::FINAL_STATE_RUNNING);
  save_arena(database, arena);
  raise_revision(database, arena.id);
}

void play_final(Referee& referee, const RefereeSettings& settings, std::int64_t arena,
                const std::stop_token& stop) {
  FinalRun run(referee, settings, arena, stop);
  const auto failure = catch_error([&] { run.play(); });
  if (!failure || stop.stop_requested()) return;
  log_info("an arena's final has failed: {}", failure->what());
  run.change_final([&](v1::Final& final) {
    final.set_state(v1::FINAL_STATE_FAILED);
    final.set_problem(printable(failure->what(), "\n"));
  });
}

}  // namespace arbiter::arena
