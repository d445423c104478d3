// The methods of ArenaService that sign people in and out, and keep the class list.
#include <arbiter/text.hpp>

#include "api/arena_methods.hpp"
#include "arena/class_editor.hpp"
#include "arena/sign_in.hpp"
#include "text/encoding.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::arena {
namespace {

v1::GetSessionResponse get_session(Store& store, const Principal& principal) {
  const Session& session = principal.session();
  v1::GetSessionResponse response;
  response.set_is_operator(principal.is_operator());
  response.set_may_sign_in(session.may_sign_in);
  response.set_by_proxy(session.by_proxy);
  store.read([&](Database& database) {
    for (const Membership& own : session.memberships) {
      *response.add_accounts() = account_view(database, load_arena(database, own.arena),
                                              load_account(database, own.account));
    }
  });
  return response;
}

v1::SignInResponse sign_in(Store& store, const SignedIn& signed_in) {
  v1::SignInResponse response;
  response.set_token(signed_in.token);
  *response.mutable_account() = store.read([&](Database& database) {
    return account_view(database, load_arena(database, signed_in.account.arena), signed_in.account);
  });
  return response;
}

void sign_out(Store& store, const v1::SignOutRequest& request, const Principal& principal) {
  if (!request.arena().empty() || !request.id().empty()) {
    const auto account = [&](const ArenaAccess& access) {
      return access.managed_account(request.id());
    };
    return write_arena(store, request.arena(), principal, account,
                       [&](Database& database, const ArenaAccess& access) {
                         sign_out_everywhere(database, account(access));
                       });
  }
  if (principal.session().token_hash.empty()) {
    throw Error(Error::Denied, "this call shows no account's token, so there is none to end");
  }
  store.write_and_wait([&](Database& database) { revoke_token(database, principal.session()); });
}

v1::IssueCodeResponse issue_code(Store& store, const v1::IssueCodeRequest& request,
                                 const Principal& principal) {
  v1::IssueCodeResponse response;
  const auto managed = [&](const ArenaAccess& access) {
    return access.managed_account(request.id());
  };
  write_arena(store, request.arena(), principal, managed,
              [&](Database& database, const ArenaAccess& access) {
                AccountRow account = managed(access);
                if (account.stored.dropped()) {
                  throw Error(Error::Refused,
                              quote(account.student().name()) + " was dropped from the arena");
                }
                const Membership* own = principal.membership(account.arena);
                const std::string code =
                    give_code(account, own != nullptr && own->account == account.id);
                save_account(database, account);
                *response.mutable_account() = account_view(database, access.arena(), account);
                response.mutable_account()->set_code(code);
              });
  return response;
}

v1::LoadRosterResponse load_roster(Store& store, const v1::LoadRosterRequest& request,
                                   const Principal& principal) {
  const std::string assignment =
      read_arena(store, request.arena(), principal, [](Database&, const ArenaAccess& access) {
        access.require_instructor();
        const std::string& given = access.arena().spec().assignment();
        return given.empty() ? access.arena().name() : given;
      });
  if (request.csv().size() > exports::max_roster_bytes) {
    throw Error(Error::OverLimit, "a roster may have 8 MB");
  }
  if (request.csv().starts_with("PK\3\4") || request.csv().starts_with("\xd0\xcf\x11\xe0")) {
    throw Error(Error::BadData, "it is a workbook; save the roster as CSV");
  }
  const exports::Roster roster = exports::parse_roster(normalize_text(request.csv()), assignment);
  v1::LoadRosterResponse response;
  write_arena(store, request.arena(), principal, &ArenaAccess::require_instructor,
              [&](Database& database, const ArenaAccess& access) {
                ClassEditor editor(database, access.arena());
                const std::vector<const AccountRow*> listed = editor.load(roster);
                for (const std::string& warning : editor.save()) response.add_warnings(warning);
                const std::vector<Entrant> entrants = load_entrants(database, access.arena());
                for (const AccountRow* account : listed) {
                  v1::Account& view = *response.add_accounts();
                  view = account_view(database, access.arena(), *account, entrants);
                  view.set_code(editor.new_code(*account));
                }
              });
  return response;
}

AccountRow& account_to_update(ClassEditor& editor, const v1::UpdateAccountRequest& request) {
  const v1::AccountRole role = request.role();
  if (!v1::AccountRole_IsValid(role) ||
      (role != v1::ACCOUNT_ROLE_UNSPECIFIED && !request.create())) {
    throw Error(Error::Invalid,
                "only a new account takes a role: student, assistant or instructor");
  }
  if (request.create()) {
    return editor.add(request.id(), request.name(),
                      role == v1::ACCOUNT_ROLE_UNSPECIFIED ? v1::ACCOUNT_ROLE_STUDENT : role);
  }
  if (AccountRow* found = editor.find(request.id())) return *found;
  throw Error(Error::NotFound,
              "nobody in " + quote(request.arena()) + " has the id " + quote(request.id()));
}

v1::UpdateAccountResponse update_account(Store& store, const v1::UpdateAccountRequest& request,
                                         const Principal& principal) {
  const bool only_extends =
      !request.create() && !request.has_name() && !request.has_team() && !request.has_dropped();
  v1::UpdateAccountResponse response;
  write_arena(
      store, request.arena(), principal,
      only_extends ? &ArenaAccess::require_staff : &ArenaAccess::require_instructor,
      [&](Database& database, const ArenaAccess& access) {
        tournament::require_deadline(request.extension_ms());
        ClassEditor editor(database, access.arena());
        AccountRow& account = account_to_update(editor, request);
        if (request.has_name()) editor.rename(account, request.name());
        if (request.has_team()) editor.set_team(account, request.team());
        if (request.has_dropped()) account.stored.set_dropped(request.dropped());
        if (request.has_extension_ms()) {
          if (account.entrant == 0) throw Error(Error::Invalid, "only students have deadlines");
          account.stored.set_extension_ms(request.extension_ms());
        }
        for (const std::string& warning : editor.save()) response.add_warnings(warning);
        *response.mutable_account() = account_view(database, access.arena(), account);
        response.mutable_account()->set_code(editor.new_code(account));
        const std::int64_t deadline = access.arena().spec().deadline_ms();
        if (request.extension_ms() != 0 && (deadline == 0 || request.extension_ms() <= deadline)) {
          response.add_warnings(
              "that is no later than the arena's own deadline, so it changes nothing");
        }
      });
  return response;
}

}  // namespace

void add_account_methods(Router& router, Referee& referee, ArenaJobs& jobs) {
  Store& store = referee.store();
  const auto codes = std::make_shared<SignIn>(store);
  router.unary<v1::GetSessionRequest>(
      [&](const auto& /*request*/, Call& call) { return get_session(store, call.principal()); });
  router.unary<v1::SignInRequest>([&store, codes](const auto& request, Call& call) {
    return sign_in(store, codes->with_code(request.code(), call.principal()));
  });
  router.unary<v1::SignOutRequest>([&](const auto& request, Call& call) {
    sign_out(store, request, call.principal());
    return v1::SignOutResponse();
  });
  router.unary<v1::IssueCodeRequest>([&](const auto& request, Call& call) {
    return issue_code(store, request, call.principal());
  });
  router.unary<v1::LoadRosterRequest>([&](const auto& request, Call& call) {
    auto response = load_roster(store, request, call.principal());
    jobs.wake();
    return response;
  });
  router.unary<v1::UpdateAccountRequest>([&](const auto& request, Call& call) {
    auto response = update_account(store, request, call.principal());
    jobs.wake();
    return response;
  });
}

}  // namespace arbiter::arena
