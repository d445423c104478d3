// What commands print.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <boost/json/value.hpp>

#include "api/endpoint.hpp"

namespace google::protobuf {
class Message;
}

namespace arbiter::cli {

// Aligned columns under their headings. A column of numbers is aligned to the right.
void print_table(const std::vector<std::string>& headings,
                 const std::vector<std::vector<std::string>>& rows);

// The same without the columns that are empty in every row. It prints nothing if there are no rows,
// and calls `after_row` with the index of each.
void print_used_columns(std::vector<std::string> headings,
                        std::vector<std::vector<std::string>> rows,
                        const std::function<void(std::size_t)>& after_row = {});

// With the .proto file's own field names, and every field present.
boost::json::value to_json(const google::protobuf::Message& message);

// "ENDING_ILLEGAL_MOVE" as "illegal move". The name begins with so many words of its type's.
std::string enum_words(const std::string& name, int type_words = 1);

// On one line.
void print_json(const boost::json::value& json);

// "grpc listening on 127.0.0.1:7050", at once, since a script may be waiting for it.
void announce(const std::string& listener, const Endpoint& endpoint);

// "arbiter: warning: ..." on standard error.
void warn(const std::string& message);

}  // namespace arbiter::cli
