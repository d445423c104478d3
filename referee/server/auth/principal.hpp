// Who is calling, and what they may do. The transport works out the principal of each call from its
// token. What a principal may see is in visibility.hpp.
#pragma once

#include <optional>
#include <utility>

#include "quota/caller.hpp"

namespace arbiter {

// The things that not everyone may do.
enum class Permission {
  RunTournaments,
  ImportGames,
  SetLevels,
  ReleaseNames,
  AbortAnyGame,
  ResumeAnyGame,
  ReadAnyGame,       // a game that is unfinished, or whose deal is private
  ChooseSharedDeal,  // the seed or opening of a game with secrets, where others take seats
  RunAnyPlayer,      // a path, an engine or a course server, and not only a listed plugin
  ExceedQuotas,      // the limits on a visitor's matches
};

class Principal {
 public:
  // A visitor: anyone who shows no token but a seat's.
  static Principal anonymous(std::optional<Caller> caller = {}) {
    return {false, std::move(caller)};
  }

  // Whoever runs the referee, and so can read its token. With a caller, it is the gateway, which
  // seats one of the operator's own players against that visitor.
  static Principal the_operator(std::optional<Caller> caller = {}) {
    return {true, std::move(caller)};
  }

  [[nodiscard]] bool is_operator() const { return is_operator_; }

  // Whose quotas the call counts against. Nobody's for the operator's own calls.
  [[nodiscard]] const std::optional<Caller>& caller() const { return caller_; }

  [[nodiscard]] bool may(Permission /*permission*/) const { return is_operator_; }

  // Throws Error::Denied, saying what is needed, unless it may.
  void require(Permission permission) const;

 private:
  Principal(bool is_operator, std::optional<Caller> caller)
      : is_operator_(is_operator), caller_(std::move(caller)) {}

  bool is_operator_;
  std::optional<Caller> caller_;
};

}  // namespace arbiter
