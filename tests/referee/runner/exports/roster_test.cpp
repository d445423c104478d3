#include "exports/roster.hpp"

#include <gmock/gmock.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/matching.hpp"
#include "text/encoding.hpp"

namespace arbiter::exports {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string students_in(std::string_view bytes) try {
  std::vector<std::string> students;
  for (const RosterRow& row : parse_roster(normalize_text(bytes), "Othello").rows) {
    students.push_back(row.student.id() + '=' + row.student.name());
  }
  return join(students, "/");
} catch (const Error& error) {
  return error.what();
}

TEST(Roster, ReadsAsSpreadsheetsSaveIt) {
  for (const std::string_view text : {
           "id,name\n007,Zoë Sample\n12,\"Twin, Ann\"\n",
           "\xEF\xBB\xBFID;Name\r\n007;Zoë Sample\r\n;\r\n12;Twin, Ann\r\n",
           "sep=;\nNAME;Student_ID\nZoë Sample;'007\nTwin, Ann;12,0",
           "AI 101, spring; ids\n\n name \tId\t\nZo\xEB Sample\t007\t\rTwin, Ann\t 12\r",
           "id|name\n=\"007\"|Zoe\u0308\u00a0Sample\nid|name\n12|Twin, Ann\n12|Twin, Ann\n",
           "id,name\n---,---\n007,Zoë Sample\n12,\"Twin, Ann\"\nTotal\n",
           "Name,SID,Role\nZoë Sample,007,Student\nKim,,TA\n\"Twin, Ann\",12,Student\n",
       }) {
    EXPECT_EQ(students_in(text), "007=Zoë Sample/12=Twin, Ann") << text;
  }
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("id\tname\r\n7\tZo\xEB\r\n")) utf16 += {c, '\0'};
  EXPECT_EQ(students_in(utf16), "7=Zoë");
}

TEST(Roster, NamesTheRowOfWhatIsWrong) {
  EXPECT_THAT(students_in("7,Ann\n8,Bo"), HasSubstr("no column of ids"));
  EXPECT_THAT(students_in("id,name\n"), HasSubstr("no students"));
  EXPECT_THAT(students_in("id,name\n\n,Ann"), StartsWith("row 3: there is no id for 'Ann'"));
  EXPECT_THAT(students_in("id,name\n7,Ann\n7,Bo"), StartsWith("row 3: 'Bo' has the id '7'"));
  EXPECT_THAT(students_in("name,id\nTwin, Ann,7"), StartsWith("row 2: it has more cells"));
  EXPECT_THAT(students_in("id,name\n7,\"Ann\n8,Bo\n"), HasSubstr("quotation mark left open"));
  EXPECT_THAT(students_in("id,name\n1.23457E+11,Ann"), HasSubstr("has rounded the id"));
  EXPECT_THAT(students_in("id,late\n7,soon"), StartsWith("row 2: 'soon' is not yes or no"));
  std::string crowd = "id\n";
  for (int id = 0; id <= 1000; ++id) crowd += std::to_string(id) + '\n';
  EXPECT_THAT(students_in(crowd), HasSubstr("may have 1000 students"));
}

TEST(Roster, RefusesTwoRowsOfAStudentThatDisagree) {
  EXPECT_EQ(students_in("id,name,team,late\n7,Ann,red,no\n7,Ann,,"), "7=Ann");
  for (const std::string again : {"7,Ann,red,", "7,Ann,,no"}) {
    EXPECT_THAT(students_in("id,name,team,late\n7,Ann,,\n" + again),
                StartsWith("row 3: 'Ann' is listed again with another team or late mark"));
  }
}

TEST(Roster, HasALimitOnItsRowsAndColumns) {
  std::string tall = "id\n";
  for (int row = 1; row < 10'000; ++row) tall += "7\n";
  EXPECT_THAT(students_in(tall + "7"), HasSubstr("limit of 10000 rows"));
  const std::string commas(9'999, ',');
  EXPECT_EQ(students_in("id" + commas + "last\n7" + commas + commas), "7=7");
  EXPECT_THAT(students_in("id," + commas + "last\n7"), HasSubstr("or 10000 columns"));
}

TEST(Roster, ReadsThousandsOfPointsAndGuessesAtNone) {
  const auto canvas = [](const std::string& points) {
    return "Student;ID;Section;Othello (77)\nPoints Possible;;;" + points + "\nAnn;7;1;";
  };
  for (const std::string points : {"1,500.00", "1.500,00", "1 500,00", "1500"}) {
    EXPECT_EQ(parse_roster(canvas(points), "Othello").gradebook.max_points(), 1500) << points;
  }
  EXPECT_THAT(students_in(canvas("1,500")), HasSubstr("thousands or a fraction"));
}

TEST(Roster, MakesNoTeamByAccident) {
  for (const std::string word : {"-", "?", "None", "N/A", "#N/A", "solo", "No team"}) {
    EXPECT_EQ(parse_roster("id,team\n7," + word, "").rows.at(0).team, "") << word;
  }
  EXPECT_EQ(parse_roster("id,team\n7,Red team\n8,ｒｅｄ_team", "").rows.at(1).team, "Red team");
  EXPECT_THAT(students_in("id,team\n7,C++\n8,C#"), StartsWith("row 3: the teams 'C++' and 'C#'"));
}

TEST(Roster, KnowsHowLateASubmissionWas) {
  const auto seconds = [](const std::string& text) {
    return parse_roster(text, "").rows.at(0).lateness.value().seconds;
  };
  EXPECT_EQ(seconds("id;days late\n7;1,5"), 36 * 3600);
  EXPECT_EQ(seconds("SID,Lateness (H:M:S)\n7,26:00:05"), 26 * 3600 + 5);
  EXPECT_EQ(
      seconds("Identifier,Grade,Status\nParticipant 7,,Submitted - 2 days 1 hour late - Graded"),
      49 * 3600);
  EXPECT_GT(seconds("Identifier,Grade,Status\nParticipant 7,,Submitted - 1 day late"), 24 * 3600);
}

TEST(Roster, TakesNoRegistrarsListForCanvass) {
  const auto format = [](const std::string& names) {
    return parse_roster(names + ",ID,Section\nSample,Ada,7,1", "").gradebook.format();
  };
  EXPECT_EQ(format("Last name,First name"), v1::GRADEBOOK_FORMAT_UNSPECIFIED);
  EXPECT_EQ(format("LastName,FirstName"), v1::GRADEBOOK_FORMAT_CANVAS);
}

TEST(Matching, TakesEachStudentsNewestSubmissionAndGuessesAtNone) {
  const Roster roster = parse_roster("sid,email,late\n1,a@x,\n2,b@x,no\n3,c@x,\n", "");
  auto hand_ins = parse_gradescope_metadata(R"(
submission_9:
  :submitters: [{":sid": "0001"}, {":sid": null, ":email": B@x}]
  :created_at: 2026-03-02 12:00:00 Z
submission_8:
  :submitters: [{":sid": 1}]
  :created_at: 2026-03-02 09:00:00.5 -08:00
submission_7:
  :submitters: [{":sid": 3, ":email": a@x}]
)",
                                            "/export");
  for (HandIn& hand_in : hand_ins) hand_in.late = true;
  const auto [matches, unmatched] = match_roster(hand_ins, roster);
  ASSERT_EQ(matches.size(), 3U);
  EXPECT_EQ(matches[0].hand_in->path, "/export/submission_8");
  EXPECT_EQ(matches[1].hand_in->path, "/export/submission_9");
  EXPECT_TRUE(matches[0].authors.late());
  EXPECT_FALSE(matches[1].authors.late());
  EXPECT_TRUE(matches[2].authors.missing());
  EXPECT_THAT(unmatched, testing::ElementsAre("submission_7: it could be by '1' or by '3'"));
}

}  // namespace
}  // namespace arbiter::exports
