#include "arena/upload_checker.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include <arbiter/text.hpp>

#include "entries/check.hpp"
#include "errors/catch_error.hpp"
#include "game/player_spec.hpp"
#include "log/log.hpp"
#include "tournament/formats.hpp"

namespace arbiter::arena {
namespace {

constexpr Duration first_retry = std::chrono::seconds(5);
constexpr Duration slowest_retry = std::chrono::minutes(5);

struct Verdict {
  std::string problem;  // empty if it is accepted
  std::string log;
};

// As `arbiter plugin check` does, but only with the arena's own clock.
Verdict try_player(const Builds::Built& built, const tournament::Conditions& conditions,
                   const std::stop_token& stop) {
  if (!built.player) return {tournament::brief_problem(built.entry), built.entry.problem()};
  Verdict verdict{.log = built.files.empty() ? "" : "ok      it builds\n" + built.files};
  PlayerFacts facts = built.player->facts();
  facts.name = "it";  // and not the name of its build
  const PlayerHandle player = make_player(facts, [&] { return built.player->make_agent(); });
  const DryRunSetup setup{player, &conditions.rules(), conditions.options(),
                          conditions.settings().clock()};
  for (Finding& finding : check_player(setup, {.short_clocks = false, .stop = stop})) {
    finding.report.clear_replay_command();  // it would run the build on the referee's machine
    verdict.log += describe(finding, verdict.problem.empty());
    if (verdict.problem.empty() && !finding.problem.empty()) {
      verdict.problem = finding.task + ": " + finding.problem.substr(0, finding.problem.find('\n'));
    }
  }
  // A traceback names the files by where they were built.
  const auto folder =
      std::filesystem::path(PlayerSpec::parse(built.entry.player()).name).parent_path();
  for (std::string* text : {&verdict.problem, &verdict.log}) {
    boost::replace_all(*text, (folder / "entry.files/").native(), "");
    boost::replace_all(*text, (folder / "").native(), "");
  }
  return verdict;
}

}  // namespace

void UploadChecker::start_checks() {
  const std::scoped_lock lock(mutex_);
  while (std::ssize(busy_) < referee_.cores().cores() && !stop_.stop_requested()) {
    auto version = take_next();
    if (!version) return;
    threads_.run([this, version = *version] { work(version); });
    busy_.insert(version->entrant);
    last_turn_[version->entrant] = ++turns_;
  }
}

// The entrant who has waited longest, and their newest version, which is the one that will play.
std::optional<VersionRow> UploadChecker::take_next() {
  std::optional<VersionRow> next;
  for (VersionRow& version : referee_.store().read([&](Database& database) {
         return versions_in_state(database, arena_, v1::VERSION_STATE_PENDING);
       })) {
    // A final clears the problem, to have it tried again at once.
    const auto retry = retries_.find(version.id);
    const bool is_postponed = retry != retries_.end() && retry->second.at > now() &&
                              (!retry->second.is_stored || !version.version().problem().empty());
    if (busy_.contains(version.entrant) || is_postponed) continue;
    if (!next || next->entrant == version.entrant ||
        last_turn_[version.entrant] < last_turn_[next->entrant]) {
      next = std::move(version);
    }
  }
  return next;
}

void UploadChecker::work(VersionRow version) {
  const auto failure = catch_error([&] { check(version); });
  if (failure && !stop_.stop_requested()) catch_error([&] { postpone(version, *failure); });
  {
    const std::scoped_lock lock(mutex_);
    busy_.erase(version.entrant);
    if (!failure) retries_.erase(version.id);
  }
  on_verdict_();
}

void UploadChecker::check(VersionRow version) {
  CoreBudget::Claim core(referee_.cores(), Priority::OperatorJob);
  if (!core.wait_for_core(stop_)) return;
  const std::shared_ptr<Builds> builds = builds_();
  const Builds::Built built = builds->build(version, stop_);
  const Verdict verdict = try_player(built, builds->conditions(), stop_);
  core.release();
  if (stop_.stop_requested()) return;  // the signal may have reached the player too

  const bool accepted = verdict.problem.empty();
  v1::Version& checked = *version.stored.mutable_version();
  checked.set_state(accepted ? v1::VERSION_STATE_ACCEPTED : v1::VERSION_STATE_REFUSED);
  checked.set_problem(printable(verdict.problem));
  version.stored.set_content(built.entry.version());
  referee_.store().write_and_wait([&](Database& database) {
    save_version(database, version);
    save_log(database, version, printable(verdict.log, "\n\t"));
    prune_uploads(database, version.entrant, builds->arena().spec().limits().kept_versions());
    const auto playing = playing_version(database, version.entrant);
    // Of an entrant who has no version that plays, the final reports the latest problem.
    if (!playing || playing->id == version.id) return outdate_final(database, arena_);
    raise_revision(database, arena_);
  });
}

void UploadChecker::postpone(VersionRow version, const Error& cause) {
  log_error("version {} of {} cannot be checked now: {}", version.number(),
            quote(version.stored.student()), cause.what());
  {
    const std::scoped_lock lock(mutex_);
    Retry& retry = retries_[version.id];
    retry.pause = std::clamp(2 * retry.pause, first_retry, slowest_retry);
    retry.at = now() + retry.pause;
    retry.is_stored = false;
  }
  version.stored.mutable_version()->set_problem(
      "the referee cannot check it now, through no fault of yours, and will try again; the "
      "referee's log says why");
  referee_.store().write_and_wait([&](Database& database) { save_version(database, version); });
  const std::scoped_lock lock(mutex_);
  retries_[version.id].is_stored = true;
}

}  // namespace arbiter::arena
