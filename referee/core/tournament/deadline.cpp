#include "tournament/deadline.hpp"

#include <algorithm>

#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/util/time_util.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::tournament {
namespace {

using google::protobuf::util::TimeUtil;

constexpr std::int64_t last_time_ms = TimeUtil::kTimestampMaxSeconds * 1000;

// Protobuf's parser would also take a year or a month with fewer digits, as in "1-3-27".
bool starts_with_date_and_time(std::string_view text) {
  constexpr std::string_view form = "0000-00-00T00:00";
  return text.size() >= form.size() &&
         std::ranges::equal(form, text.substr(0, form.size()), [](char wanted, char found) {
           return wanted == '0' ? found >= '0' && found <= '9' : wanted == found;
         });
}

}  // namespace

std::int64_t parse_time(std::string_view text) {
  constexpr std::size_t date_length = 10;
  constexpr std::size_t end_of_minutes = 16;
  std::string whole = upper_case(trim(text));
  if (whole.size() > date_length && whole[date_length] == ' ') whole[date_length] = 'T';
  std::erase(whole, ' ');
  if (starts_with_date_and_time(whole) && whole.find('\0') == std::string::npos) {
    if (whole[end_of_minutes] != ':') whole.insert(end_of_minutes, ":00");
    if (google::protobuf::Timestamp time; TimeUtil::FromString(whole, &time)) {
      // 0 would be no deadline at all.
      return std::clamp<std::int64_t>(TimeUtil::TimestampToMilliseconds(time), 1, last_time_ms);
    }
  }
  throw Error(Error::Invalid, quote(text) +
                                  " is not a date and a time with its offset from UTC, such as "
                                  "2027-03-01T23:59:00-05:00 or 2027-03-01T23:59:00Z");
}

std::string format_time(std::int64_t time_ms) {
  return TimeUtil::ToString(TimeUtil::MillisecondsToTimestamp(time_ms));
}

void require_deadline(std::int64_t time_ms) {
  if (time_ms >= 0 && time_ms <= last_time_ms) return;
  throw Error(Error::Invalid, "a deadline must be between the years 1970 and 9999");
}

}  // namespace arbiter::tournament
