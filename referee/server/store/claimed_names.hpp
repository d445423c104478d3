// The names that people have claimed. Whoever has a name's key may play under it, and nobody else
// may, not even the operator: the gateway passes on its clients' names with the operator's token.
#pragma once

#include <string>

#include <google/protobuf/repeated_field.h>

#include "store/store.hpp"

namespace arbiter::v1 {
class CreateGameRequest;
class RestoreGameRequest;
}  // namespace arbiter::v1

namespace arbiter {

using NameKeys = google::protobuf::RepeatedPtrField<std::string>;

// Whether the name, or one that looks like it, is claimed with a key that is not among `keys`.
bool needs_key(Store& store, const std::string& name, const NameKeys& keys);

// Each throws Error::Denied if a name needs a key that was not given.
void require_name_key(Store& store, const std::string& name, const NameKeys& keys);
void require_name_keys(Store& store, const v1::CreateGameRequest& request);
void require_name_keys(Store& store, const v1::RestoreGameRequest& request);

// False if the name had this key already. Throws Error::Denied if it has another.
bool claim_name(Store& store, const std::string& name, const std::string& key);

// Also voids the tokens of its seats in suspended games. Throws Error::NotFound if it is not
// claimed.
void release_name(Store& store, const std::string& name);

}  // namespace arbiter
