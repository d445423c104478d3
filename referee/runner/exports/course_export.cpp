#include "exports/course_export.hpp"

#include <algorithm>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/source_kinds.hpp"
#include "exports/matching.hpp"
#include "files/file_tree.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

using tournament::TournamentSource;

struct Export {
  std::vector<HandIn> hand_ins{};
  Paths others{};  // what the course system did not name
  fs::path (*gather)(const HandIn&, const fs::path&) = nullptr;
};

// A plain folder could have a name like Canvas's, such as bot_2_1_final.cpp. With a roster, one
// file that is named so is enough. Without one, most must be.
bool is_from_canvas(const Export& found, const std::set<fs::path>& pieces, bool has_roster) {
  constexpr std::int64_t least_file_id = 100;
  const auto has_file_id = [](const HandIn& one) { return one.order.first >= least_file_id; };
  if (std::ranges::all_of(pieces, [](const fs::path& path) { return fs::is_directory(path); })) {
    return false;
  }
  return has_roster ||
         (pieces.size() > found.others.size() && std::ranges::any_of(found.hand_ins, has_file_id));
}

Export recognize(const Paths& files, bool has_roster) {
  for (Export found :
       {Export{gradescope_hand_ins(files)}, Export{moodle_hand_ins(files), {}, gather_moodle_files},
        Export{canvas_hand_ins(files), {}, gather_canvas_files}}) {
    std::set<fs::path> pieces;
    for (const HandIn& hand_in : found.hand_ins) {
      pieces.insert(hand_in.pieces.begin(), hand_in.pieces.end());
    }
    std::ranges::copy_if(files, std::back_inserter(found.others), [&](const fs::path& file) {
      return !pieces.contains(file) && file.filename() != gradescope_metadata;
    });
    const bool is_canvas = found.gather == gather_canvas_files;
    if (is_canvas ? is_from_canvas(found, pieces, has_roster) : !pieces.empty()) return found;
  }
  return {.others = files};
}

// An export may lie in a folder of its own, as Gradescope's does.
Export find_export(const Paths& files, bool has_roster, int depth = 0) {
  constexpr int max_depth = 3;
  Export found = recognize(files, has_roster);
  if (!found.hand_ins.empty() || files.size() != 1 || !fs::is_directory(files.front()) ||
      depth == max_depth) {
    return found;
  }
  Export inner = find_export(tournament::visible_files(files.front()), has_roster, depth + 1);
  const bool is_classroom = has_roster && files.front().native().ends_with("-submissions");
  return inner.hand_ins.empty() && !is_classroom ? found : inner;
}

class ClassReader {
 public:
  explicit ClassReader(TournamentSource& source) : source_(source) {}

  std::vector<std::string> read() {
    if (!source_.archive.empty()) unpack();
    const bool has_roster = !source_.roster.empty();
    export_ = find_export(source_.submissions, has_roster);
    source_.submissions = export_.others;
    const Roster roster =
        has_roster ? read_roster(source_.roster, source_.assignment.empty() ? source_.spec.name()
                                                                            : source_.assignment)
                   : roster_of(export_.hand_ins);
    if (has_roster) take_named_files(roster);
    Matches found = match_roster(export_.hand_ins, roster);
    for (Match& match : found.matches) source_.students.push_back(entry_of(match));
    for (const auto& [path, reason] : refusals_) {
      if (!is_under(path, unpacked_)) found.unmatched.push_back(reason);
    }
    if (!has_roster) {
      add_without_authors(found.unmatched);
      return warnings(roster);
    }
    require_a_match(found);
    v1::Roster& kept = *source_.spec.mutable_roster() = roster.gradebook;
    kept.set_show_names(source_.show_names);
    kept.mutable_unmatched()->Add(found.unmatched.begin(), found.unmatched.end());
    return warnings(roster);
  }

 private:
  [[nodiscard]] std::vector<std::string> warnings(const Roster& roster) const {
    std::vector<std::string> sentences;
    for (const std::string& sentence : source_.spec.roster().unmatched()) {
      sentences.push_back("not graded: " + sentence);
    }
    const v1::Rubric& rubric = source_.spec.rubric();
    if ((rubric.late_points() > 0 || rubric.late_percent() > 0) && !roster.rows.empty() &&
        export_.gather != gather_canvas_files &&
        std::ranges::none_of(roster.rows,
                             [](const auto& row) { return row.lateness.has_value(); })) {
      sentences.emplace_back(
          "the rubric has a late penalty, but neither the export nor the roster says who was late; "
          "a roster may have a column 'days late'");
    }
    if (!roster.warning.empty()) sentences.push_back(roster.warning);
    return sentences;
  }

  fs::path new_folder() {
    if (!source_.scratch) source_.scratch = std::make_shared<ScratchFolder>();
    return fs::absolute(source_.scratch->path()) / std::to_string(folders_++);
  }

  void unpack() {
    unpacked_ = new_folder();
    refusals_ = tournament::unpack_export(source_.archive, unpacked_);
    add_unpacked(unpacked_);
    // Packing a folder puts its own name on top.
    const Paths top = source_.submissions;
    if (top.size() == 1 && fs::is_directory(top.front()) && moodle_hand_ins(top).empty()) {
      add_unpacked(top.front());
    }
  }

  // An error names the archive, and not the temporary folder.
  void add_unpacked(const fs::path& folder) try {
    source_.add_folder(folder);
  } catch (const Error& error) {
    throw Error(error.kind(),
                boost::replace_all_copy(std::string(error.what()), quote(folder.native()),
                                        quote(source_.archive.native())));
  }

  // The instructor's own baseline may lie among them, under a name that is no student's.
  void take_named_files(const Roster& roster) {
    std::set<std::string> baselines(source_.baselines.begin(), source_.baselines.end());
    baselines.insert(source_.spec.anchor());
    for (const auto& threshold : source_.spec.rubric().scores())
      baselines.insert(threshold.baseline());
    Paths named;
    std::erase_if(source_.submissions, [&](const fs::path& file) {
      const std::string name = tournament::entry_name(file);
      const auto is_own = [&](const RosterRow& row) {
        return row.ids.contains({IdKind::FileName, name});
      };
      if (baselines.contains(name) && std::ranges::none_of(roster.rows, is_own)) {
        return false;
      }
      named.push_back(file);
      return true;
    });
    std::ranges::move(named_hand_ins(named, roster), std::back_inserter(export_.hand_ins));
  }

  [[nodiscard]] std::string refusal_of(const Paths& pieces) const {
    for (const auto& [path, reason] : refusals_) {
      for (const fs::path& piece : pieces) {
        if (is_under(path, piece) || is_under(piece, path)) return "in the export, " + reason;
      }
    }
    return "";
  }

  v1::Entry entry_of(Match& match) {
    v1::Entry entry;
    *entry.mutable_authors() = std::move(match.authors);
    entry.set_unseeded(true);
    try {
      entry.set_path(path_of(match));
    } catch (const Error& error) {
      if (error.kind() != Error::BadData && error.kind() != Error::OverLimit) throw;
      entry.set_problem(printable(error.what()));
    }
    return entry;
  }

  fs::path path_of(const Match& match) {
    if (match.hand_in == nullptr) throw Error(Error::BadData, "no submission");
    const HandIn& hand_in = *match.hand_in;
    for (const std::string& problem :
         {match.problem, refusal_of(hand_in.pieces), hand_in.problem}) {
      if (!problem.empty()) throw Error(Error::BadData, problem);
    }
    return hand_in.path.empty() ? export_.gather(hand_in, new_folder()) : hand_in.path;
  }

  // Without a roster, each thing that was refused or has no owner is an entry that cannot play.
  void add_without_authors(const std::vector<std::string>& unmatched) {
    const auto add = [&](const std::string& name, const std::string& problem) {
      v1::Entry& entry = source_.students.emplace_back();
      entry.set_name(name);
      entry.set_problem(problem);
    };
    for (const std::string& sentence : unmatched) add("unknown", sentence);
    std::erase_if(source_.submissions, [&](const fs::path& file) {
      const std::string refusal = refusal_of({file});
      if (!refusal.empty()) add(tournament::entry_name(file), refusal);
      return !refusal.empty();
    });
  }

  // A gradebook of blanks would only hide that the roster is the wrong one.
  void require_a_match(const Matches& found) const {
    if (found.unmatched.empty() ||
        std::ranges::any_of(found.matches, [](const Match& match) { return match.hand_in; })) {
      return;
    }
    const char* advice =
        export_.gather == gather_moodle_files
            ? "Moodle names its folders by the ids in the assignment's grading worksheet, so give "
              "that as the roster"
        : export_.gather == gather_canvas_files
            ? "Canvas names its files by the column ID of its gradebook, so give that as the roster"
            : "A submission is matched by a student's id, email address or user name";
    throw Error(Error::BadData,
                fmt::format("no submission matches {}. The first is {}. {}",
                            quote(source_.roster.native()), found.unmatched.front(), advice));
  }

  TournamentSource& source_;
  Export export_;
  fs::path unpacked_;
  tournament::Refusals refusals_;
  int folders_ = 0;
};

}  // namespace

std::vector<std::string> read_class(TournamentSource& source) { return ClassReader(source).read(); }

}  // namespace arbiter::exports
