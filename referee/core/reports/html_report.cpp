#include "reports/html_report.hpp"

#include <google/protobuf/util/json_util.h>

#include <arbiter/error.hpp>

#include "messages/protobuf_versions.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::reports {
namespace {

// As the bridge sends a message to the page.
std::string json_for_page(const google::protobuf::Message& message) {
  const auto options = json_with_defaults();
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw Error(Error::Failed, "cannot write the standings: " + status.ToString());
  return text;
}

}  // namespace

HtmlReport::HtmlReport(const RulesRegistry& registry, const std::filesystem::path& path)
    : page_(registry, path, page_template("report", "--html")) {}

void HtmlReport::commit(v1::Tournament tournament) {
  tournament::make_public(tournament);
  page_.commit("tournament", json_for_page(tournament), tournament.settings());
}

}  // namespace arbiter::reports
