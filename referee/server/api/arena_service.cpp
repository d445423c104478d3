// The methods of ArenaService that concern an arena as a whole.
#include <algorithm>

#include <arbiter/text.hpp>

#include "api/arena_methods.hpp"
#include "api/paging.hpp"
#include "arena/class_editor.hpp"
#include "arena/downloads.hpp"
#include "arena/final.hpp"
#include "arena/settings.hpp"
#include "crypto/digest.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::arena {
namespace {

class ArenaHandlers {
 public:
  ArenaHandlers(Referee& referee, ArenaJobs& jobs)
      : referee_(referee), store_(referee.store()), jobs_(jobs) {}

  v1::ListArenasResponse list(const v1::ListArenasRequest& request, const Call& call) {
    std::vector<v1::Arena> views;
    for (const ArenaRow& arena : store_.read(load_arenas)) {
      views.push_back(arena_view(arena, call.principal().is_staff_of(arena.id)));
    }
    v1::ListArenasResponse response;
    response.set_next_page_token(fill_page(request, views, *response.mutable_arenas()));
    return response;
  }

  v1::GetArenaResponse get(const v1::GetArenaRequest& request, const Call& call) {
    return read(request, call, [&](Database& database, const ArenaAccess& access) {
      v1::GetArenaResponse response;
      *response.mutable_arena() = arena_view(access.arena(), access.is_staff());
      const auto own = access.own_account();
      if (!own) return response;
      const Standings now = standings(database, access);
      *response.mutable_account() = account_view(database, access.arena(), *own, now.entrants());
      const auto entrant = std::ranges::find(now.entrants(), own->entrant, &Entrant::id);
      if (entrant != now.entrants().end()) {
        *response.mutable_entrant() = now.entrant_view(*entrant, false);
      }
      return response;
    });
  }

  v1::GetLeaderboardResponse leaderboard(const v1::GetLeaderboardRequest& request,
                                         const Call& call) {
    return read(request, call, [&](Database& database, const ArenaAccess& access) {
      v1::GetLeaderboardResponse response;
      *response.mutable_leaderboard() = standings(database, access).leaderboard(call.principal());
      return response;
    });
  }

  v1::GetOverviewResponse overview(const v1::GetOverviewRequest& request, const Call& call) {
    return read(request, call, [&](Database& database, const ArenaAccess& access) {
      access.require_staff();
      v1::GetOverviewResponse response;
      *response.mutable_arena() = arena_view(access.arena(), true);
      const Standings now = standings(database, access);
      for (const Entrant& entrant : now.entrants()) {
        *response.add_entrants() = now.entrant_view(entrant, true);
      }
      for (const AccountRow& account : load_accounts(database, access.arena().id)) {
        if (account.entrant != 0 && !account.stored.dropped()) continue;
        *(account.stored.dropped() ? response.add_dropped() : response.add_staff()) =
            account_view(database, access.arena(), account, now.entrants());
      }
      return response;
    });
  }

  v1::CreateArenaResponse create(const v1::CreateArenaRequest& request, const Call& call) {
    call.principal().require(Permission::CreateArenas);
    ArenaRow arena{.id = random_id()};
    arena.stored.set_created_ms(calendar_ms());
    arena.stored.set_leaderboard_seed(unguessable_seed());
    arena.stored.mutable_roster()->set_pseudonym_key(unguessable_token());
    set_spec(referee_, request.spec(), arena);
    jobs_.try_baselines(arena, call.stop_token());
    v1::CreateArenaResponse response;
    store_.write_and_wait([&](Database& database) {
      if (database.integer("SELECT 1 FROM arenas WHERE name = ?", arena.name()) != 0) {
        throw Error(Error::Refused, "there is an arena " + quote(arena.name()) +
                                        " already; `arbiter arena set` changes it");
      }
      save_arena(database, arena);
      ClassEditor editor(database, arena);
      AccountRow& account = editor.add("instructor", "Instructor", v1::ACCOUNT_ROLE_INSTRUCTOR);
      account.stored.clear_logins();  // at a proxy, anyone might have that name
      editor.save();
      *response.mutable_instructor() = account_view(database, arena, account);
      response.mutable_instructor()->set_code(editor.new_code(account));
    });
    jobs_.wake();
    *response.mutable_arena() = arena_view(arena, true);
    return response;
  }

  v1::UpdateArenaResponse update(const v1::UpdateArenaRequest& request, const Call& call) {
    const std::optional<ArenaRow> replaced =
        request.has_spec() ? std::optional(with_new_spec(request, call)) : std::nullopt;
    v1::UpdateArenaResponse response;
    write_arena(store_, request.arena(), call.principal(), &ArenaAccess::require_instructor,
                [&](Database& database, const ArenaAccess& access) {
                  ArenaRow arena = access.arena();
                  if (replaced) replace_spec(database, arena, *replaced);
                  tournament::require_deadline(request.deadline_ms());
                  if (request.has_deadline_ms())
                    arena.stored.mutable_spec()->set_deadline_ms(request.deadline_ms());
                  if (request.published()) require_finished(arena);
                  if (request.has_published() && arena.stored.has_final()) {
                    arena.stored.mutable_final()->set_published(request.published());
                  }
                  save_arena(database, arena);
                  raise_revision(database, arena.id);
                  *response.mutable_arena() = arena_view(arena, true);
                });
    jobs_.wake();
    return response;
  }

  v1::StartFinalResponse start_final(const v1::StartFinalRequest& request, const Call& call) {
    ArenaRow arena;
    write_arena(store_, request.arena(), call.principal(), &ArenaAccess::require_instructor,
                [&](Database& database, const ArenaAccess& access) {
                  ask_for_final(database, access.arena(), request.early());
                  arena = load_arena(database, access.arena().id);
                });
    jobs_.attend(arena.id);
    v1::StartFinalResponse response;
    *response.mutable_arena() = arena_view(arena, true);
    return response;
  }

  v1::GetFinalReportResponse report(const v1::GetFinalReportRequest& request, const Call& call) {
    return read(request, call, [&](Database& database, const ArenaAccess& access) {
      const ArenaRow& arena = access.arena();
      const bool is_feedback = request.report() == v1::FINAL_REPORT_FEEDBACK;
      if (!is_feedback) access.require_staff();
      const AccountRow student = is_feedback ? access.student(request.id()) : AccountRow();
      if (!access.is_staff() && !arena.stored.final().published()) {
        throw Error(Error::Refused, "the grades have not been published");
      }
      v1::GetFinalReportResponse response;
      response.set_file_name(safe_name(report_file_name(arena, request.report(), student)));
      require_finished(arena);
      auto content =
          find_report(database, arena.id, final_report_name(request.report(), student.entrant));
      if (!content) throw Error(Error::NotFound, "the final has no such report");
      response.set_content(std::move(*content));
      return response;
    });
  }

 private:
  template <typename Request, typename Read>
  std::invoke_result_t<Read, Database&, const ArenaAccess&> read(const Request& request,
                                                                 const Call& call,
                                                                 const Read& reader) {
    return read_arena(store_, request.arena(), call.principal(), reader);
  }

  Standings standings(Database& database, const ArenaAccess& access) {
    return {database, access.arena(), entrants_.get(database, access.arena())};
  }

  static void require_finished(const ArenaRow& arena) {
    if (arena.stored.final().state() == v1::FINAL_STATE_FINISHED) return;
    throw Error(Error::Refused, "the final of " + quote(arena.name()) + " has not been played");
  }

  static std::string report_file_name(const ArenaRow& arena, v1::FinalReport report,
                                      const AccountRow& student) {
    if (report == v1::FINAL_REPORT_GRADEBOOK) return arena.name() + "-gradebook.csv";
    if (report == v1::FINAL_REPORT_SPREADSHEET) return arena.name() + "-spreadsheet.csv";
    if (report == v1::FINAL_REPORT_RESULTS) return arena.name() + "-results.json";
    if (report != v1::FINAL_REPORT_FEEDBACK) throw Error(Error::Invalid, "say which report");
    constexpr std::size_t max_stem = 180;
    return printable(student.student().id().substr(0, max_stem)) + ".html";
  }

  ArenaRow with_new_spec(const v1::UpdateArenaRequest& request, const Call& call) {
    call.principal().require(Permission::CreateArenas);
    ArenaRow arena =
        store_.read([&](Database& database) { return load_arena(database, request.arena()); });
    const std::string game = arena.stored.public_settings().game();
    v1::ArenaSpec spec = request.spec();
    spec.mutable_tournament()->set_name(arena.name());
    const std::string interface = arena.spec().interface();
    set_spec(referee_, std::move(spec), arena);
    // The versions that were accepted would no longer build or play.
    if (arena.stored.public_settings().game() != game || arena.spec().interface() != interface) {
      throw Error(Error::Refused, "an arena's game and interface cannot change; create another");
    }
    jobs_.try_baselines(arena, call.stop_token());
    return arena;
  }

  static void replace_spec(Database& database, ArenaRow& arena, const ArenaRow& replaced) {
    const std::int64_t deadline = arena.spec().deadline_ms();
    *arena.stored.mutable_spec() = replaced.spec();
    arena.stored.mutable_spec()->set_deadline_ms(deadline);
    *arena.stored.mutable_public_settings() = replaced.stored.public_settings();
    arena.stored.set_edition(arena.stored.edition() + 1);
    if (arena.stored.has_final()) arena.stored.mutable_final()->set_outdated(true);
    delete_reports(database, arena.id, "ratings/");
  }

  Referee& referee_;
  Store& store_;
  ArenaJobs& jobs_;
  EntrantCache entrants_;
};

template <typename Response, typename Request>
void add_arena_method(Router& router, const std::shared_ptr<ArenaHandlers>& handlers,
                      Response (ArenaHandlers::*method)(const Request&, const Call&),
                      Router::Thread thread = Router::Thread::Pool) {
  router.unary<Request>(
      [handlers, method](const Request& request, Call& call) {
        return ((*handlers).*method)(request, call);
      },
      thread);
}

}  // namespace

void add_arena_service(Router& router, Referee& referee, ArenaJobs& jobs) {
  const auto handlers = std::make_shared<ArenaHandlers>(referee, jobs);
  add_arena_method(router, handlers, &ArenaHandlers::list);
  add_arena_method(router, handlers, &ArenaHandlers::get);
  add_arena_method(router, handlers, &ArenaHandlers::leaderboard);
  add_arena_method(router, handlers, &ArenaHandlers::overview);
  add_arena_method(router, handlers, &ArenaHandlers::create, Router::Thread::Own);
  add_arena_method(router, handlers, &ArenaHandlers::update, Router::Thread::Own);
  add_arena_method(router, handlers, &ArenaHandlers::start_final);
  add_arena_method(router, handlers, &ArenaHandlers::report);
  add_account_methods(router, referee, jobs);
  add_entry_methods(router, referee, jobs);
}

}  // namespace arbiter::arena
