#include "arena/downloads.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "reports/report_folder.hpp"

namespace arbiter::arena {
namespace {

class DownloadList {
 public:
  DownloadList(Database& database, const v1::DownloadVersionsRequest& request)
      : database_(database), request_(request) {}

  void add(const AccountRow& student) {
    add(student.entrant,
        student.stored.team().empty() ? student.student().id() : student.stored.team());
  }

  void add(std::int64_t entrant, const std::string& name) {
    if (!entrants_.insert(entrant).second) return;
    std::string folder = safe_name(name);
    for (int number = 2; !folders_.insert(lower_case(folder)).second; ++number) {
      folder = fmt::format("{} ({})", safe_name(name), number);
    }
    const auto playing = playing_version(database_, entrant);
    for (VersionRow& version : wanted(entrant, playing)) {
      if (!find_log(database_, version)) continue;
      const std::string own = request_.all_versions() ? fmt::format("/v{}", version.number()) : "";
      downloads_.push_back({folder + own, std::move(version), playing ? playing->number() : 0});
    }
  }

  std::vector<Download> take() { return std::move(downloads_); }

 private:
  std::vector<VersionRow> wanted(std::int64_t entrant, const std::optional<VersionRow>& playing) {
    if (request_.all_versions()) return load_versions(database_, entrant, INT32_MAX, INT32_MAX);
    const auto one = request_.number() != 0 ? find_version(database_, entrant, request_.number())
                     : playing              ? playing
                                            : latest_version(database_, entrant);
    return one ? std::vector{*one} : std::vector<VersionRow>();
  }

  Database& database_;
  const v1::DownloadVersionsRequest& request_;
  std::set<std::int64_t> entrants_;
  std::set<std::string> folders_;
  std::vector<Download> downloads_;
};

}  // namespace

std::vector<Download> list_downloads(Database& database, const ArenaAccess& access,
                                     const v1::DownloadVersionsRequest& request) {
  DownloadList list(database, request);
  if (!access.is_staff() || !request.id().empty()) {
    list.add(access.student(request.id()));
    std::vector<Download> downloads = list.take();
    if (!downloads.empty()) return downloads;
    throw Error(Error::NotFound,
                request.number() == 0
                    ? "nothing has been uploaded"
                    : fmt::format("there is no version {} whose files are kept", request.number()));
  }
  const std::int64_t arena = access.arena().id;
  for (const AccountRow& account : load_accounts(database, arena)) {
    if (account.entrant == 0 || (account.stored.dropped() && !request.all_versions())) continue;
    list.add(account);
  }
  if (!request.all_versions()) return list.take();
  // What students had uploaded before they joined a team.
  for (const std::int64_t entrant : entrants_with_versions(database, arena)) {
    const auto latest = latest_version(database, entrant);
    if (latest) list.add(entrant, latest->stored.student() + " (earlier)");
  }
  return list.take();
}

std::string safe_name(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return std::string_view("\\:*?\"<>|").find(c) != std::string_view::npos; },
      '_');
  return reports::file_stem(std::move(name));
}

}  // namespace arbiter::arena
