// Who is calling, and what they may do. The transport works out the principal of each call from its
// token. What a principal may see is in visibility.hpp.
#pragma once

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
  ExceedQuotas,      // the limits on a visitor's matches and games
};

class Principal {
 public:
  // A visitor: anyone who shows no token but a seat's.
  static constexpr Principal anonymous() { return Principal(false); }

  // Whoever runs the referee, and so can read its token.
  static constexpr Principal the_operator() { return Principal(true); }

  [[nodiscard]] bool is_operator() const { return is_operator_; }

  [[nodiscard]] bool may(Permission /*permission*/) const { return is_operator_; }

  // Throws Error::Denied, saying what is needed, unless it may.
  void require(Permission permission) const;

 private:
  constexpr explicit Principal(bool is_operator) : is_operator_(is_operator) {}

  bool is_operator_;
};

}  // namespace arbiter
