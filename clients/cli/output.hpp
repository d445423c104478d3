// What commands print.
#pragma once

#include <string>
#include <vector>

namespace google::protobuf {
class Message;
}

namespace arbiter::cli {

// Aligned columns under their headings. A column of numbers is aligned to the right.
void print_table(const std::vector<std::string>& headings,
                 const std::vector<std::vector<std::string>>& rows);

// On one line, with the .proto file's own field names and every field present.
std::string to_json(const google::protobuf::Message& message);

// "arbiter: warning: ..." on standard error.
void warn(const std::string& message);

}  // namespace arbiter::cli
