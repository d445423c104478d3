#include "cli/output.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <fmt/format.h>
#include <google/protobuf/descriptor.h>

#include "messages/json_text.hpp"
#include "reports/results_json.hpp"

namespace arbiter::cli {
namespace {

struct Column {
  std::size_t width = 0;
  bool numeric = true;
};

std::size_t characters(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void print_row(const std::vector<Column>& columns, const std::vector<std::string>& cells) {
  std::string line;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string padding(columns[at].width - characters(cells[at]), ' ');
    line += (columns[at].numeric ? padding + cells[at] : cells[at] + padding) + "  ";
  }
  fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
}

// Protobuf writes an int64 as a string. Seeds are fixed64 and stay so, being too large for JSON.
void unquote_integers(const google::protobuf::Descriptor& type, boost::json::value& json) {
  using Field = google::protobuf::FieldDescriptor;
  if (boost::json::array* items = json.if_array()) {
    for (boost::json::value& item : *items) unquote_integers(type, item);
    return;
  }
  for (auto& member : json.as_object()) {
    const Field& field = *type.FindFieldByName(std::string(member.key()));
    boost::json::value& value = member.value();
    if (field.type() == Field::TYPE_MESSAGE && !field.is_map()) {
      unquote_integers(*field.message_type(), value);
    } else if (field.type() == Field::TYPE_INT64 && value.is_string()) {
      value = boost::json::parse(value.get_string());
    }
  }
}

void print_rows(const std::vector<std::string>& headings,
                const std::vector<std::vector<std::string>>& rows,
                const std::function<void(std::size_t)>& after_row) {
  std::vector<Column> columns;
  columns.reserve(headings.size());
  for (const std::string& heading : headings) columns.push_back({characters(heading)});
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      Column& column = columns.at(at);
      column.width = std::max(column.width, characters(row[at]));
      column.numeric &= row[at].find_first_not_of("0123456789+-.% ") == std::string::npos;
    }
  }
  print_row(columns, headings);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    print_row(columns, rows[at]);
    if (after_row) after_row(at);
  }
}

}  // namespace

void print_table(const std::vector<std::string>& headings,
                 const std::vector<std::vector<std::string>>& rows) {
  print_rows(headings, rows, {});
}

void print_used_columns(std::vector<std::string> headings,
                        std::vector<std::vector<std::string>> rows,
                        const std::function<void(std::size_t)>& after_row) {
  for (auto column = std::ssize(headings) - 1; column >= 0; --column) {
    if (std::ranges::any_of(rows, [&](const auto& row) { return !row[column].empty(); })) continue;
    headings.erase(headings.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
  if (!rows.empty()) print_rows(headings, rows, after_row);
}

boost::json::value to_json(const google::protobuf::Message& message) {
  boost::json::value json = boost::json::parse(json_text(message, FieldNames::AsInProto));
  unquote_integers(*message.GetDescriptor(), json);
  return json;
}

std::string enum_words(const std::string& name, int type_words) {
  auto words = split(name, "_");
  words.erase(words.begin(),
              words.begin() + std::min<std::ptrdiff_t>(type_words, std::ssize(words)));
  return lower_case(join(words, " "));
}

void print_json(const boost::json::value& json) { fmt::print("{}\n", reports::json_text(json)); }

void announce(const std::string& listener, const Endpoint& endpoint) {
  fmt::print("{} listening on {}\n", listener, to_string(endpoint));
  std::fflush(stdout);
}

void warn(const std::string& message) { fmt::print(stderr, "arbiter: warning: {}\n", message); }

}  // namespace arbiter::cli
