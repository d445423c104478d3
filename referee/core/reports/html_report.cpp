#include "reports/html_report.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <zlib.h>

#include <arbiter/error.hpp>

#include "files/files.hpp"
#include "games/registry.hpp"
#include "reports/frames.hpp"
#include "reports/json.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "tournament/formats.hpp"

namespace arbiter::reports {
namespace {

constexpr std::size_t full_block = 1 << 17;

std::string page_part(const std::string& name) {
  return read_file(installation() / "share/arbiter/report" / name, 1 << 20);
}

std::string deflated_base64(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<unsigned char> packed(size);
  if (compress(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) !=
      Z_OK) {
    throw Error(Error::Failed, "cannot compress the games");
  }
  std::vector<unsigned char> text(size * 4 / 3 + 4);
  const int length = EVP_EncodeBlock(text.data(), packed.data(), static_cast<int>(size));
  return {text.begin(), text.begin() + length};
}

}  // namespace

HtmlReport::HtmlReport(const std::filesystem::path& path) : file_(path) {
  file_.append(page_part("head.html") + "<style>\n" + page_part("report.css") + "</style>\n" +
               page_part("body.html"));
}

void HtmlReport::add(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  const std::string ending =
      result.has_loser() ? "forfeit" : fmt::format("{}", fmt::join(result.scores(), " : "));
  games_.push_back(
      Json::list(std::array<Json, 8>{record.id(), name_number(record, 0), name_number(record, 1),
                                     result.has_winner() ? result.winner() : -1, ending, blocks_,
                                     block_.size(), record.moves_size()})
          .text());
  append_frames(block_, record);
  if (block_.size() >= full_block) write_block();
}

int HtmlReport::name_number(const v1::GameRecord& record, int seat) {
  if (seat >= record.seats_size()) return -1;
  const auto [found, added] =
      numbers_.try_emplace(record.seats(seat).name(), static_cast<int>(names_.size()));
  if (added) names_.push_back(found->first);
  return found->second;
}

void HtmlReport::write_block() {
  file_.append(fmt::format("<script type=\"text/plain\" id=\"block-{}\">{}</script>\n", blocks_++,
                           deflated_base64(block_)));
  block_.clear();
}

void HtmlReport::commit(v1::Tournament tournament) {
  write_block();
  const auto half_points = [](const v1::Standing& row) {
    return Json::list(row.half_points_against());
  };
  const auto games = [](const v1::Standing& row) { return Json::list(row.games_against()); };
  // The page is handed round. The seed foretells the games of a later run, and a compiler's words
  // quote an author's source.
  tournament.mutable_settings()->clear_seed();
  for (v1::Entry& entry : *tournament.mutable_excluded()) {
    entry.set_problem(tournament::brief_problem(entry));
  }
  const v1::MatchSettings& settings = tournament.settings();
  const Json data = Json::object({{"tournament", Json::embedded(json_text(json_of(tournament)))},
                                  {"settings", describe_settings(settings)},
                                  {"seats", Json::list(find_game(settings.game()).seats)},
                                  {"halfPoints", Json::list(tournament.standings(), half_points)},
                                  {"gamesAgainst", Json::list(tournament.standings(), games)},
                                  {"names", Json::list(names_)}});
  file_.append(
      fmt::format("<script type=\"application/json\" id=\"data\">{}</script>\n"
                  "<script type=\"application/json\" id=\"games\">[{}]</script>\n"
                  "<script type=\"module\">\n{}</script>\n",
                  data.text(), fmt::join(games_, ","), page_part("report.js")));
  file_.commit();
}

}  // namespace arbiter::reports
