#include "store/claimed_names.hpp"

#include <algorithm>
#include <map>

#include <arbiter/text.hpp>
#include <arbiter/v1/record_service.pb.h>

#include "crypto/digest.hpp"
#include "store/profiles.hpp"
#include "text/lookalikes.hpp"

namespace arbiter {
namespace {

constexpr int max_name_keys = 16;

// The claimed names that look like one name, each with the hash of its key.
using Claims = std::map<std::string, std::string>;

Claims claims_on(Database& database, const std::string& name) {
  Claims claims;
  for (const std::string& look : looks_of(name)) {
    Rows rows = database.query("SELECT name, key_hash FROM claimed_names WHERE look = ?", look);
    if (rows.next()) claims.emplace(rows.text(0), rows.text(1));
  }
  return claims;
}

Claims claims_on(Store& store, const std::string& name) {
  return store.read([&](Database& database) { return claims_on(database, name); });
}

std::string key_hash(std::string_view key) { return digest(lower_case(trim(key))); }

// The first claimed name that none of the keys fits.
std::optional<std::string> unopened(const Claims& claims, const NameKeys& keys) {
  if (keys.size() > max_name_keys) {
    throw Error(Error::Invalid, "give " + std::to_string(max_name_keys) + " name keys at most");
  }
  for (const auto& claim : claims) {
    const auto fits = [&](const auto& key) { return tokens_match(key_hash(key), claim.second); };
    if (std::ranges::none_of(keys, fits)) return claim.first;
  }
  return std::nullopt;
}

void require_keys(const Claims& claims, const std::string& name, const NameKeys& keys) {
  const auto claimed = unopened(claims, keys);
  if (!claimed) return;
  const std::string like = *claimed == name ? "" : " looks like " + quote(*claimed) + ", which";
  throw Error(Error::Denied, "the name " + quote(name) + like +
                                 " is claimed; give its key, or choose another name");
}

// A person who claims "hard" does not take the name from the referee's player.
bool is_named_by_referee(const v1::SeatRecord& seat) {
  const std::string name = lower_case(seat.name());
  const std::string player = lower_case(seat.player());
  return seat.kind() == v1::SEAT_KIND_HOSTED &&
         (name == player || name == player.substr(0, player.find(':')) || name == "adaptive" ||
          name == "easy" || name == "medium" || name == "hard");
}

// Whoever had the name could otherwise resign these games on the record of its next owner.
void revoke_suspended_seats(Database& database, const std::string& name) {
  const GameFilter filter{.status = v1::STATUS_SUSPENDED, .name = name};
  visit_games(database, filter, [&](const v1::GameRecord& game) {
    TokenHashes hashes = load_token_hashes(database, game);
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      if (!hashes[seat].empty() && lower_case(game.seats(seat).name()) == lower_case(name)) {
        hashes[seat] = digest(unguessable_token());
      }
    }
    save_token_hashes(database, game.id(), hashes);
    return true;
  });
}

}  // namespace

bool needs_key(Store& store, const std::string& name, const NameKeys& keys) {
  return unopened(claims_on(store, name), keys).has_value();
}

void require_name_key(Store& store, const std::string& name, const NameKeys& keys) {
  const std::string checked = checked_name(name);
  if (!checked.empty()) require_keys(claims_on(store, checked), checked, keys);
}

void require_name_keys(Store& store, const v1::CreateGameRequest& request) {
  for (const v1::SeatSpec& seat : request.seats()) {
    require_name_key(store, seat.name(), request.name_keys());
  }
}

void require_name_keys(Store& store, const v1::RestoreGameRequest& request) {
  for (const v1::SeatRecord& seat : request.record().seats()) {
    if (!is_named_by_referee(seat)) require_name_key(store, seat.name(), request.name_keys());
  }
}

bool claim_name(Store& store, const std::string& name, const std::string& key) {
  // A key that a person thought up could be guessed, or found from its hash.
  const std::string digits = lower_case(trim(key));
  if (digits.size() != 32 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error(Error::Invalid, "a name's key is 32 hexadecimal digits");
  }
  NameKeys keys;
  keys.Add(std::string(key));
  Claims claims = claims_on(store, name);
  if (claims.empty()) {
    store.write_and_wait([&](Database& database) {
      claims = claims_on(database, name);
      if (!claims.empty()) return;
      for (const std::string& look : looks_of(name)) {
        database.run("INSERT INTO claimed_names VALUES (?, ?, ?)", look, name, key_hash(key));
      }
    });
  }
  require_keys(claims, name, keys);
  return claims.empty();
}

void release_name(Store& store, const std::string& name) {
  store.write_and_wait([&](Database& database) {
    Claims claims = claims_on(database, name);
    if (claims.empty()) throw Error(Error::NotFound, "the name " + quote(name) + " is not claimed");
    // It may look like the names of two people.
    const std::string claimed = claims.contains(name) ? name : claims.begin()->first;
    database.run("DELETE FROM claimed_names WHERE name = ?", claimed);
    revoke_suspended_seats(database, claimed);
  });
}

}  // namespace arbiter
