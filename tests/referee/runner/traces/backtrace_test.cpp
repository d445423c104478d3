#include "traces/backtrace.hpp"

#include <gmock/gmock.h>

#include "traces/symbolize/function_name.hpp"

namespace arbiter::traces {
namespace {

std::string text_of(const std::string& lines) {
  return backtrace_text(read_trace(lines).stacks, {"/tmp/scratch"});
}

TEST(Backtrace, NamesFilesAsTheirAuthorDoesAndShowsNoOtherPath) {
  EXPECT_EQ(text_of("at a (/tmp/scratch/src/a.py:1)\nat b (./b.py:2)\nat c (/home/staff/c.py:3)\n"),
            "a (src/a.py:1)\nb (b.py:2)\nc (c.py:3)");
}

TEST(Backtrace, KeepsOnlyTheLibraryCallsThatTheAuthorMade) {
  EXPECT_EQ(text_of("via inner (A.java:1)\nvia get (A.java:2)\nat mine (B.java:3)\n"
                    "at run (/usr/lib/python3.11/threading.py:4)\n"),
            "get (A.java:2)\nmine (B.java:3)");
  EXPECT_EQ(text_of("via idle (A.java:1)\nomitted\nend\n"), "");
}

TEST(Backtrace, FoldsARecursionThroughSeveralFunctions) {
  std::string lines;
  for (int depth = 0; depth < 50; ++depth) lines += "at min (a.cpp:1)\nat max (a.cpp:2)\n";
  EXPECT_EQ(text_of(lines + "omitted 1000\nat max (a.cpp:2)\nat choose (a.cpp:3)\n"),
            "min (a.cpp:1)\nmax (a.cpp:2)\n... 1099 more calls\nchoose (a.cpp:3)");
}

TEST(Backtrace, ShowsThreadsThatAreAlikeOnce) {
  EXPECT_EQ(text_of("at wait (a.c:1)\nend\nat work (a.c:2)\nend\nat work (a.c:2)\nend\n"),
            "wait (a.c:1)\nAnother thread:\n  work (a.c:2)");
}

TEST(Backtrace, ReadsPythonsOwnDumpWithItsEscapes) {
  EXPECT_EQ(text_of("Stack (most recent call first):\n"
                    "  File \"/tmp/scratch/zo\\xeb\\u4e2d.py\", line 7 in choose\n"),
            "choose (zoë中.py:7)");
}

TEST(Backtrace, IsShortAndPrintableWhateverThePlayerSays) {
  std::string lines;
  for (int call = 0; call < 5000; ++call) {
    lines += "at \x1b[2J" + std::string(500, 'f') + " (a.c:" + std::to_string(call + 1) + ")\n";
  }
  const std::string text = text_of(lines);
  EXPECT_LE(text.size(), max_backtrace_bytes);
  EXPECT_THAT(text, testing::EndsWith("(a.c:5000)"));
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(FunctionName, IsWhatAProgrammerWouldSay) {
  for (const auto& [symbol, name] : std::vector<std::pair<std::string, std::string>>{
           {"main", "main"},
           {"_ZN6Engine6searchEi.cold", "Engine::search"},
           {"_ZNKSt6vectorIiSaIiEE2atEm", "std::vector::at"},
           {"_ZNSt6vectorIiSaIiEEixEm", "std::vector::operator[]"},
           {"_ZN12_GLOBAL__N_14evalEv.isra.0", "eval"},
           {"_Z4bestIiET_S0_", "best"},
           {"_ZltRK4MoveS1_", "operator<"},
           {"_Znwm", "operator new"},
           {"_ZZ6choosevENKUliE_clEi", "choose::{lambda#1}::operator()"},
           {"socket@@GLIBC_2.2.5", "socket"}}) {
    EXPECT_EQ(function_name(symbol), name);
  }
}

}  // namespace
}  // namespace arbiter::traces
