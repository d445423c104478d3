// Who is calling, and what they may do. The transport works out the principal of each call from its
// token. What a principal may see is in visibility.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "quota/caller.hpp"

namespace arbiter {

// The things that not everyone may do.
enum class Permission {
  RunTournaments,
  TunePlayers,
  ImportGames,
  SetLevels,
  ReleaseNames,
  AbortAnyGame,
  ResumeAnyGame,
  ReadAnyGame,       // a game that is unfinished, or whose deal is private
  ChooseSharedDeal,  // the seed or opening of a game with secrets, where others take seats
  RunAnyPlayer,      // a path, an engine or a course server, and not only a listed plugin
  CreateArenas,      // and replace their settings, which name paths
  LoadRules,         // from a path
};

// An account in one arena. The numbers are those of the database.
struct Membership {
  std::int64_t arena = 0;
  std::int64_t account = 0;
  std::int64_t entrant = 0;  // the student or their team; 0 for the staff
};

// What a visitor has shown to be theirs, with a token or through a trusted proxy.
struct Session {
  std::vector<Membership> memberships{};  // one at most for each arena
  std::string token_hash{};
  bool by_proxy = false;
  bool may_sign_in = true;  // the connection is fit to carry a code or a token
};

class Principal {
 public:
  // A visitor: anyone who shows no token but a seat's.
  static Principal anonymous(std::optional<Caller> caller = {}) {
    return {false, std::move(caller)};
  }

  // Outside its arenas, an account is a visitor like any other.
  static Principal account(Session session, std::optional<Caller> caller) {
    Principal principal = anonymous(std::move(caller));
    principal.session_ = std::move(session);
    return principal;
  }

  // Whoever runs the referee, and so can read its token. With a caller, it is the gateway, which
  // seats one of the operator's own players against that visitor.
  static Principal the_operator(std::optional<Caller> caller = {}) {
    return {true, std::move(caller)};
  }

  [[nodiscard]] bool is_operator() const { return is_operator_; }

  // Whose quotas the call counts against. Nobody's for the operator's own calls.
  [[nodiscard]] const std::optional<Caller>& caller() const { return caller_; }

  [[nodiscard]] const Session& session() const { return session_; }

  // Null unless it has an account there.
  [[nodiscard]] const Membership* membership(std::int64_t arena) const;

  [[nodiscard]] bool is_staff_of(std::int64_t arena) const;

  // Whether it may have that entrant's code and logs.
  [[nodiscard]] bool may_see_entrant(std::int64_t arena, std::int64_t entrant) const;

  // Throws Error::Denied, saying what is needed, unless it is the operator.
  void require(Permission permission) const;

 private:
  Principal(bool is_operator, std::optional<Caller> caller)
      : is_operator_(is_operator), caller_(std::move(caller)) {}

  bool is_operator_;
  std::optional<Caller> caller_;
  Session session_;
};

}  // namespace arbiter
