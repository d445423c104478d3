// Two bytes on the wire can become hundreds once parsed, so a request's size does not bound its
// cost.
#pragma once

#include <cstdint>
#include <span>

#include <google/protobuf/descriptor.h>

namespace arbiter {

// Throws Error::OverLimit if the encoded message has too many fields, those of the messages inside
// it included. Damage is left for the parser to find.
void require_few_fields(const google::protobuf::Descriptor& type,
                        std::span<const std::uint8_t> bytes);

}  // namespace arbiter
