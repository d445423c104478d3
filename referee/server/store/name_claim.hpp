#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

#include "store/store.hpp"

namespace arbiter {

// Reserves a tournament's name for one call, from before its seed is chosen until its standings are
// stored. The claim of a referee that has died is void.
//
// The store also remembers which folder or file each name belongs to. Many folders are called
// "submissions", so a default name that belongs to another source gets a number: "submissions-2".
class NameClaim {
 public:
  // Throws Error::Refused while another call, in any process, has the name.
  NameClaim(Store& store, const v1::TournamentSpec& spec);
  NameClaim(const NameClaim&) = delete;
  NameClaim& operator=(const NameClaim&) = delete;
  ~NameClaim();

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  Store& store_;
  std::string name_;
};

}  // namespace arbiter
