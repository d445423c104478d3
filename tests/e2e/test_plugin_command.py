"""`arbiter plugin`, as an author uses it, and what is said of players that cannot play."""
import shutil

import pytest

from api import Referee
from harness import BUILD
from players import FAULTY, faulty, is_finished, play

RANDOM = BUILD / "lib/arbiter/plugins/random.so"
IN_C = """#include <arbiter/plugin.h>
#include "name.h"
static void choose(void* player, const ArbiterTurn* turn, const ArbiterHost* host) {
  host->answer(host->context, turn->legal_moves[0]);
}
static const ArbiterPlugin plugin = {
  sizeof plugin, ARBITER_ABI_VERSION, {NAME, 7}, .choose = choose};
const ArbiterPlugin* arbiter_plugin(void) { return &plugin; }
"""


def write(box, name, text):
    path = box.path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def test_a_new_plugin_builds_passes_its_check_and_plays_with_no_edit(box):
    box.run("plugin", "new", "mine")
    assert not box.run("plugin", "build", "mine/mine.cpp", "-o", "mine.so").stderr
    checked = box.run("plugin", "check", "./mine.so").stdout
    assert "forced pass" in checked and "passed every check" in checked
    assert all(map(is_finished, play(box, "./mine.so", "medium", games=2)))


def test_new_suggests_a_command_that_finds_the_folder(box):
    for name, player in ("./ann/", "./ann"), (box.path / "bob", box.path / "bob"):
        assert f"plugin check {player}\n" in box.run("plugin", "new", name).stdout


def test_new_never_writes_over_a_file(box):
    source = write(box, "mine/mine.cpp", "my work")
    assert "exists already" in box.run("plugin", "new", "mine", status=1).stderr
    assert source.read_text() == "my work"


@pytest.mark.parametrize("source", ["Zoë's bot", "Zoë's bot/bot.c"])
def test_a_plugin_in_c_builds_with_its_own_header(box, source):
    write(box, "Zoë's bot/bot.c", IN_C)
    write(box, "Zoë's bot/name.h", '#define NAME "reversi"')
    box.run("plugin", "build", source, "-o", "bot.so")
    assert "bot played d3" in box.run("plugin", "replay", "bot.so").stdout


def test_a_failed_build_names_the_line_and_keeps_the_old_plugin(box):
    write(box, "bad.cpp", "\nint main( {\n")
    old = write(box, "bad.so", "old")
    assert "bad.cpp:2" in box.run("plugin", "build", "bad.cpp", status=1).stderr.splitlines()[0]
    assert old.read_text() == "old"


@pytest.mark.parametrize("line", ['#include "{}"', 'asm(".incbin \\"{}\\"");'])
def test_the_compiler_reads_no_other_file(box, line):
    write(box, "spy.cpp", line.format(write(box, "answers.txt", "swordfish")))
    refusal = box.run("plugin", "build", "spy.cpp", status=1).stderr
    assert "does not compile" in refusal and "swordfish" not in refusal


@pytest.mark.parametrize("flag, limit, words", [("--time", "200ms", "limit of 200ms"),
                                                ("--memory", 128, "limit of 128 MB")])
def test_the_compiler_has_limits(box, flag, limit, words):
    doublings = [f"#define A{level + 1} A{level} A{level}" for level in range(40)]
    write(box, "bomb.cpp", "\n".join(["#define A0 1,", *doublings, "int many[] = {A40};"]))
    assert words in box.run("plugin", "build", "bomb.cpp", flag, limit, status=1).stderr


def test_check_says_what_is_wrong_and_how_to_see_it_again(box):
    report = box.run("plugin", "check", faulty("throws"), status=1).stdout
    assert "FAILED  the first move as Black: throws threw an exception: no idea" in report
    assert "arbiter plugin replay" in report


def test_check_finds_a_plugin_that_ignores_a_short_clock(box):
    report = box.run("plugin", "check", faulty("sleeps", 300), "--clock", 1, status=1).stdout
    assert "ok      the last move" in report and "FAILED  a move with 200ms left" in report


def test_check_picks_the_plugins_own_game(box):
    assert "plays Bagels" in box.run("plugin", "check", "codebreaker").stdout


def test_replay_gives_the_move_of_the_game(box):
    game, = play(box, "random")
    moves = [move["text"] for move in game["moves"]]
    shown = box.run("plugin", "replay", "random", "--moves", " ".join(moves[:20]),
                    "--seed", game["seats"][0]["seed"]).stdout
    assert f"random played {moves[20]}" in shown


@pytest.mark.parametrize("player, status, words", [
    ("nobody", 2, "unknown player 'nobody'"),
    ("ladder:depth=3", 2, "unknown option 'depth'"),
    ("ladder:level=10", 2, "from 1 to 9"),
    ("ladder:7", 2, "not key=value"),
    ("codebreaker", 2, "plays bagels, not reversi"),
    ("./absent.so", 1, "there is no plugin"),
    ("./text.so", 1, "not a library"),
    ("./cut.so", 1, "does not load"),
    ("./folder.so", 1, "is not a file"),
])
def test_a_player_that_cannot_play_is_refused_in_one_line(box, player, status, words):
    write(box, "text.so", "not a library " * 100)
    (box.path / "cut.so").write_bytes(RANDOM.read_bytes()[:3000])
    (box.path / "folder.so").mkdir()
    refusal = box.run("match", player, "random", status=status).stderr
    assert words in refusal and refusal.count("\n") == 1


def test_a_library_copied_into_a_plugin_folder_is_listed_and_playable_at_once(box):
    (box.path / "bots").mkdir()
    server = box.serve("--plugins", "bots")
    referee = Referee(server)
    write(box, "bots/late.so", "half copied")
    listed = box.json("plugin", "list", "--referee", server.addresses["grpc"])["plugins"]
    assert [plugin["name"] for plugin in listed if plugin["problem"]] == ["late"]

    shutil.copy(RANDOM, box.path / "bots/late.so")
    assert "late" in [plugin.name for plugin in referee.ListPlugins(game="qubic").plugins]
    seat, = referee.create({"name": "ada"}, "late")
    shutil.copy(FAULTY / "crashes.so", box.path / "bots/late.so")
    assert not seat.play_out().result.reason
