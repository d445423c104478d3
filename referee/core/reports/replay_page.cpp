#include "reports/replay_page.hpp"

#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <zlib.h>

#include <arbiter/error.hpp>
#include <arbiter/v1/scene.pb.h>

#include "files/files.hpp"
#include "game/replay.hpp"
#include "reports/frames.hpp"
#include "reports/wording.hpp"
#include "tournament/conditions.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::reports {
namespace {

constexpr std::size_t full_block = 1 << 17;

namespace json = boost::json;

// With no "<" in it, a name cannot end the element.
std::string json_element(const std::string& id, const std::string& text) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     boost::replace_all_copy(text, "<", "\\u003c"));
}

std::string public_name(const v1::GameRecord& record, int seat) {
  std::string name = record.seats(seat).name();
  tournament::make_name_public(name);
  return name;
}

std::string ending_of(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  if (!result.has_loser()) return fmt::format("{}", fmt::join(result.scores(), " : "));
  return tournament::public_forfeit_reason(public_name(record, result.loser()), result.ending());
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

std::string page_template(const std::string& name, const std::string& flag) {
  const auto path = installation() / "share/arbiter" / (name + ".html");
  if (std::filesystem::exists(path)) return read_file(path, 1 << 20);
  throw Error(Error::Refused,
              flag +
                  " needs the web page, and this arbiter was built without it. Build it with "
                  "./dev, which installs the npm packages that the page needs");
}

ReplayPage::ReplayPage(const RulesRegistry& registry, const std::filesystem::path& path,
                       std::string_view start)
    : registry_(registry), file_(path) {
  file_.append(start);
}

void ReplayPage::add(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  games_.push_back({record.id(), name_number(record, 0), name_number(record, 1),
                    result.has_winner() ? result.winner() : -1, ending_of(record), blocks_,
                    block_.size(), record.moves_size()});
  append_frames(block_, rules_of(registry_, record), record);
  if (block_.size() >= full_block) write_block();
}

int ReplayPage::name_number(const v1::GameRecord& record, int seat) {
  if (seat >= record.seats_size()) return -1;
  const auto [found, added] =
      numbers_.try_emplace(public_name(record, seat), static_cast<int>(names_.size()));
  if (added) names_.emplace_back(found->first);
  return found->second;
}

void ReplayPage::write_block() {
  file_.append(fmt::format("<script type=\"text/plain\" id=\"block-{}\">{}</script>\n", blocks_++,
                           deflated_base64(block_)));
  block_.clear();
}

void ReplayPage::commit(const std::string& id, const std::string& data,
                        const v1::MatchSettings& settings) {
  write_block();
  json::array pieces;
  for (int piece = 0; piece <= v1::Piece_MAX; ++piece) pieces.emplace_back(v1::Piece_Name(piece));
  const json::object index{
      {"settings", describe_settings(settings)},
      {"seats", json::value_from(tournament::rules_for(registry_, settings).seats)},
      {"pieces", std::move(pieces)},
      {"names", std::move(names_)},
      {"games", std::move(games_)}};
  file_.append(json_element(id, data));
  file_.append(json_element("index", json::serialize(index)));
  file_.commit();
}

}  // namespace arbiter::reports
