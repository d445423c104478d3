#include "reports/html_report.hpp"

#include "messages/json_text.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::reports {

HtmlReport::HtmlReport(const RulesRegistry& registry, const std::filesystem::path& path)
    : page_(registry, path, page_template("report", "--html")) {}

void HtmlReport::commit(v1::Tournament tournament) {
  tournament::make_public(tournament);
  page_.commit("tournament", arbiter::json_text(tournament), tournament.settings());
}

}  // namespace arbiter::reports
