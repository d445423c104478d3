"""Sanitizers find the bugs that an ordinary build plays on through, and `plugin build`'s flags."""
import shlex

import pytest

from buggy import HIDDEN, place
from fields import write_files
from harness import Sandbox
from players import forfeit, is_finished, play

IN_C = """#include <arbiter/plugin.h>
#include <name.h>
static void choose(void* player, const ArbiterTurn* turn, const ArbiterHost* host) {
  host->answer(host->context, turn->legal_moves[WHICH]);
}
static const ArbiterPlugin plugin = {
  sizeof plugin, ARBITER_ABI_VERSION, {NAME, 7}, .choose = choose};
const ArbiterPlugin* arbiter_plugin(void) { return &plugin; }
"""
PLAIN_C = IN_C.replace("#include <name.h>", '#define NAME "reversi"').replace("WHICH", "0")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A box for all the tests, so that the bot is built only a few times."""
    box = Sandbox(tmp_path_factory.mktemp("desk"))
    write_files(box.path, {"mine.cpp": HIDDEN})
    box.run("plugin", "build", "mine.cpp", "--sanitize")
    yield box
    box.close()


@pytest.mark.parametrize("bug, words, mark", [
    ("vector", "used an index past the end of a std::vector", "vector"),
    ("heap", "read from outside a vector", "pointer"),
    ("thread", "read from outside a vector", "pointer"),
    ("spare", "read from past the end of a vector", "pointer"),
    ("array", "ndex 3 out of bounds", "array"),
    ("local", "read from outside a local array", "pointer"),
    ("freed", "read from memory that had been freed", "freed"),
    ("freed", "heap-use-after-free", "resize"),
    ("overflow", "igned integer overflow", "overflow"),
    ("shift", "hift exponent 60", "shift"),
])
def test_a_sanitized_plugin_stops_at_the_line_of_its_bug(desk, bug, words, mark):
    game, = play(desk, f"./mine.so:bug={bug}")
    assert words in forfeit(game)[1]
    assert place("mine.cpp", HIDDEN, mark) in game["result"]["fault"]["backtrace"]


@pytest.mark.parametrize("flags", [(), ("--trusted",)])
def test_a_sanitized_plugin_without_a_bug_plays(desk, flags):
    assert all(map(is_finished, play(desk, "./mine.so", "random", *flags, games=2)))


def test_a_sanitized_plugin_keeps_to_its_limit_on_memory(desk):
    game, = play(desk, "./mine.so:bug=memory", "random", "--max-memory", 128)
    assert "limit" in forfeit(game)[1] and "128 MB" in forfeit(game)[1]


def test_check_finds_a_read_past_the_end_that_plays_on_unnoticed(desk):
    report = desk.run("plugin", "check", "./mine.cpp:bug=vector", status=1).stdout
    assert report.count("FAILED") == 1 and "past the end of a std::vector" in report
    where = "misbehave " + place("mine.cpp", HIDDEN, "vector")
    assert where in report
    assert where in desk.run(*shlex.split(report.splitlines()[-1])[1:]).stdout


def test_check_passes_a_sound_bot_and_one_that_only_the_sanitizers_make_slow(desk):
    assert "ok      a search for hidden bugs" in desk.run("plugin", "check", "./mine.cpp").stdout
    report = desk.run("plugin", "check", "./mine.cpp:bug=slow", "--move-time", "200ms").stdout
    assert "skipped the rest of a search" in report and "passed every check" in report


def test_a_tournament_plays_the_ordinary_build(desk):
    assert is_finished(play(desk, "./mine.cpp:bug=vector")[0])


def test_an_entry_cannot_choose_the_looser_limits_of_a_sanitized_plugin(desk):
    write_files(desk.path / "class", {
        "ada.c": PLAIN_C, "bob.c": PLAIN_C,
        "eve.c": PLAIN_C + '__attribute__((used)) const char claim[] = "__asan_init";'})
    (desk.path / "class/slow.so").write_bytes((desk.path / "mine.so").read_bytes())
    excluded = desk.json("tournament", "run", "class", "--games", 2)["excluded"]
    assert {each["name"] for each in excluded} == {"eve", "slow"}
    assert all("sanitizers" in each["reason"] for each in excluded)


@pytest.mark.parametrize("source", ["bot/bot.c", "bot"])
@pytest.mark.parametrize("makefile", [{}, {"bot/Makefile": "bot.so: bot.c\n\t$(CC) -shared -fPIC "
                                                           "-DWHICH=0 $< -o $@\n"}])
def test_build_takes_macros_and_folders_of_headers(box, source, makefile):
    write_files(box.path, {"bot/bot.c": IN_C, "lib/name.h": "#define NAME GAME", **makefile})
    box.run("plugin", "build", "-DWHICH=1", "-D", 'GAME="reversi"', "-I", "lib", source)
    assert "bot played c4" in box.run("plugin", "replay", "bot.so").stdout


def test_build_refuses_a_folder_of_headers_that_is_not_there(box):
    write_files(box.path, {"bot.c": PLAIN_C})
    assert "no folder 'lib'" in box.run("plugin", "build", "bot.c", "-Ilib", status=1).stderr


def test_a_linker_error_suggests_building_the_folder(box):
    write_files(box.path / "my bot", {
        "bot.c": "int which(void);\n" + PLAIN_C.replace("[0]", "[which()]"),
        "parts/other.c": "int which(void) { return 1; }"})
    advice = box.run("plugin", "build", "my bot/bot.c", status=1).stderr.splitlines()[-1]
    assert advice.endswith("build the whole folder: arbiter plugin build 'my bot'")
    box.run("plugin", "build", "my bot")


def test_the_same_source_gives_the_same_plugin_wherever_it_lies(box):
    write_files(box.path, {name: PLAIN_C for name in ("bot.c", "a/bot.c", "b/c/bot.c")})
    built = set()
    for source in "bot.c", "./a/bot.c", box.path / "b/c/bot.c", "a":
        box.run("plugin", "build", source, "-o", "bot.so")
        built.add((box.path / "bot.so").read_bytes())
    assert len(built) == 1


@pytest.mark.parametrize("makefile", [{}, {"Makefile": "a.so: bot.c\n\tcc -shared -fPIC $< -o $@"}])
def test_the_same_entry_has_the_same_hash_in_any_cache(box, makefile):
    write_files(box.path / "bot", {"bot.c": PLAIN_C, **makefile})
    first, second = (play(box, "./bot", "random", "--db", name)[0]["seats"][0]["content_hash"]
                     for name in ("one.db", "another.db"))
    assert first == second
