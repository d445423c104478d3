"""Other people's engines, over GTP and NBoard."""
import re

import pytest

from harness import wait_until
from players import descendants, forfeit, is_finished, log_of, play, state_of

RHINO = "gtp:cmd=gtp-rhino -b 0 -m 1 -e 2 -w 2"


def scripted(box, protocol, on_go):
    """An engine that runs the shell command when it is asked to move."""
    (box.path / "my engine").write_text(f"""while read -r word rest; do case $word in
        go|genmove) {on_go} ;;
        ping) echo "pong $rest" ;;
        set|nboard) echo "$word $rest" >&2 ;;
        *) printf '=\\r\\n\\r\\n' ;;
        esac; done""")
    return f"{protocol}:cmd=sh 'my engine'"


@pytest.mark.parametrize("flags", [[], ["--reuse"]])
def test_rhino_plays_whole_games_with_openings_and_passes(box, flags):
    games = play(box, RHINO, "random", *flags, games=6, openings="random:4")
    assert all(map(is_finished, games))
    assert any(move["text"] == "pass" for game in games for move in game["moves"])
    assert {seat["name"] for seat in games[0]["seats"]} == {"gtp-rhino", "random"}


def test_an_nboard_engine_is_given_the_game_and_its_move_is_read(box):
    engine = scripted(box, "nboard", "echo status thinking; echo '=== F5/1.5/0.1'")
    game, = play(box, engine + ",depth=3")
    assert game["moves"][0]["text"] == "f5" and "f5 is taken" in forfeit(game)[1]
    assert "nboard 2\nset depth 3\n" in log_of(game)
    assert f"B[F5]W[{game['moves'][1]['text'].upper()}];)" in log_of(game)


def test_an_nboard_engine_that_knows_only_the_first_version_is_found_out(box):
    engine = scripted(box, "nboard", "echo '=== F5'")
    script = box.path / "my engine"
    greeting = 'read -r hello; [ "$hello" = "nboard 1" ] || sleep 100\n'
    script.write_text(greeting + script.read_text())
    game, = play(box, engine, "random", "--startup-time", 1)
    assert game["moves"][0]["text"] == "f5" and game["seats"][0]["player"].endswith("version=1")


@pytest.mark.parametrize("protocol, on_go, ending, words", [
    ("gtp", "echo '= resign'", "RESIGNED", "resigned"),
    ("gtp", "echo '= A1'", "ILLEGAL_MOVE", "a1"),
    ("gtp", "echo '? no'", "CRASH", "refused 'genmove black'"),
    ("gtp", "exit 7", "CRASH", "exited with status 7"),
    ("nboard", "echo '=== PA'", "ILLEGAL_MOVE", "pass"),
    ("nboard", "sleep 100", "TIMEOUT", "ran out of time"),
    ("nboard", "yes status", "TIMEOUT", "ran out of time"),
])
def test_an_engines_fault_forfeits(box, protocol, on_go, ending, words):
    limit = "100ms" if ending == "TIMEOUT" else "10s"
    game, = play(box, scripted(box, protocol, on_go), "random", "--move-time", limit)
    assert forfeit(game)[0] == f"ENDING_{ending}" and words in forfeit(game)[1]


def test_a_banner_is_not_taken_for_a_response(box):
    engine = scripted(box, "gtp", "echo '= F5'")
    script = box.path / "my engine"
    script.write_text("echo '==== My engine ===='\n" + script.read_text())
    game, = play(box, engine)
    assert game["moves"][0]["text"] == "f5" and "==== My engine" in log_of(game)


@pytest.mark.parametrize("flags, told", [
    (["--clock", 600], "black 600 0"),
    (["--move-time", 60], "black 60 1"),
    (["--clock", "600+5", "--move-time", 60], "black 28 1"),
    (["--clock", "0.9+0"], "black 0.900 0"),
])
def test_a_gtp_engine_is_told_of_a_time_that_it_can_afford(box, flags, told):
    engine = scripted(box, "gtp", "echo '= resign' ;; time_left) echo \"$rest\" >&2; echo =")
    game, = play(box, engine, "random", *flags)
    assert log_of(game) == told + "\n"


@pytest.mark.parametrize("flags, told", [
    (["--clock", 600], "TI[10:00]"),
    (["--clock", "60+2"], "TI[1:58]"),
    (["--move-time", 10], "TI[5:00]"),
])
def test_an_nboard_engine_is_told_its_time_for_the_whole_game(box, flags, told):
    game, = play(box, scripted(box, "nboard", "echo '=== A1'"), "random", *flags)
    assert told in log_of(game)


ENDLESS_SEARCHES = {
    "a ping gets the best move so far": ("nboard", """
        go) searching=yes ;;
        ping) [ $searching ] && echo '=== F5'; searching=; echo "pong $rest" ;;"""),
    "a ping drops the search": ("nboard", """
        set) setting=$rest ;;
        go) [ "$setting" = "depth 1" ] && echo '=== F5' ;;
        ping) echo "pong $rest" ;;"""),
    "it is Edax": ("gtp", """
        name) echo '= Edax' ;;
        time_*) exit 1 ;;
        genmove) ;;
        stop) echo '= F5'; echo '? unknown command' ;;
        *) echo = ;;"""),
}


@pytest.mark.parametrize("habit", ENDLESS_SEARCHES)
def test_an_engine_that_ignores_the_clock_is_interrupted_when_its_share_is_used(box, habit):
    protocol, cases = ENDLESS_SEARCHES[habit]
    script = f"while read -r word rest; do case $word in {cases} esac; done"
    (box.path / "engine").write_text(script)
    game, = play(box, f"{protocol}:cmd=sh engine", "random", "--clock", 5)
    assert game["moves"][0]["text"] == "f5" and "f5 is taken" in forfeit(game)[1]
    assert int(game["moves"][0]["charged_us"]) >= 5_000_000 // 26


def test_an_engine_starts_in_its_dir_and_the_debug_log_shows_the_talk(box):
    scripted(box, "gtp", "cat reply")
    (box.path / "home").mkdir()
    (box.path / "home/reply").write_text("= resign\n")
    (box.path / "home/run").write_text("#!/bin/sh\n" + (box.path / "my engine").read_text())
    (box.path / "home/run").chmod(0o755)
    log = box.run("match", "gtp:cmd=./run,dir=home", "random", "--games", 1, "--openings", "none",
                  "--log-level", "debug").stderr
    assert re.search(r"to run \(\d+\): genmove black\n.*from run \(\d+\): = resign", log)


@pytest.mark.parametrize("options, file, counts", [
    ("cmd=sh -e home/engine", "home/engine", True),
    ("cmd=sh -c 'exec sh home/engine'", "home/engine", True),
    ("cmd=sh home/engine --weights=home/w.csv", "home/w.csv", True),
    ("cmd=sh home/engine -cp home:absent.jar", "home/weights", True),
    ("cmd=sh engine,dir=home", "home/weights", True),
    ("cmd=sh engine,dir=home", "home/search.log", False),
    ("cmd=sh engine,dir=home", "home/book", False),
    ("cmd=sh home/engine book", "book", False),
])
def test_an_engines_version_covers_what_it_reads_but_not_what_it_writes(box, options, file, counts):
    scripted(box, "gtp", "echo '= resign'")
    (box.path / "home").mkdir()
    (box.path / "home/engine").write_text("echo >>book\n" + (box.path / "my engine").read_text())
    versions = set()
    for _ in range(2):
        with open(box.path / file, "a") as changed:
            changed.write("\n")
        # Only a trusted engine can rewrite its book.
        flags = ["--trusted"] if file.endswith("book") else []
        versions.add(play(box, "gtp:" + options, "random", *flags)[0]["seats"][0]["content_hash"])
    assert len(versions) == (2 if counts else 1)


@pytest.mark.parametrize("options, found", [
    ("cmd=sh engine", "data/eval"),
    ("cmd=sh engine --book=book", "data/eval book"),
    ("cmd=sh engine,read=book:home", "data/eval book home/eval"),
    ("cmd=sh engine,dir=.", "data/eval book home/eval"),
    ("cmd=sh home/engine", "home/eval"),
    ("cmd=sh engine ../book,dir=home", "eval linked named"),
])
def test_an_engine_finds_its_own_files_and_no_others(box, options, found):
    scripted(box, "gtp", """for file in data/eval book home/eval eval linked; do
                              cat $file >/dev/null 2>&1 && echo $file >&2; done
                            cat "$1" >/dev/null 2>&1 && echo named >&2
                            echo >>log.txt && echo '= resign'""")
    for name in ("data/eval", "book", "home/eval", "elsewhere/eval", "engine", "home/engine"):
        (box.path / name).parent.mkdir(exist_ok=True)
        (box.path / name).write_text((box.path / "my engine").read_text())
    (box.path / "home/linked").symlink_to("../elsewhere/eval")
    game, = play(box, "gtp:" + options)
    assert log_of(game).split() == found.split() and not list(box.path.rglob("log.txt"))


def test_an_engine_that_a_batch_system_ends_plays_the_game_again(box):
    engine = scripted(box, "gtp", "[ -e ended ] || { touch ended; kill $$; }; echo '= resign'")
    game, = play(box, engine, "random", "--trusted")
    assert forfeit(game)[0] == "ENDING_RESIGNED" and (box.path / "ended").exists()


@pytest.mark.parametrize("player, status, words", [
    ("gtp", 2, "needs cmd="),
    ("gtp:cmd=./absent", 1, "No such file"),
    ("gtp:cmd=true,dir=absent", 1, "is not a folder"),
    ("gtp:cmd=true,read=absent", 1, "absent' for it to read"),
    ("gtp:cmd=true", 1, "exited with status 0"),
    ("nboard:cmd=sleep 100", 1, "ran out of time"),
    ("nboard:cmd=true,level=3", 2, "unknown option 'level'"),
    ("nboard:cmd='open", 2, "open quote"),
])
def test_an_engine_that_cannot_play_is_refused(box, player, status, words):
    assert words in box.run("match", player, "random", "--startup-time", 0.5, status=status).stderr


def test_nothing_that_a_trusted_engine_started_outlives_the_referee(box):
    match = box.start("match", scripted(box, "gtp", "sleep 1000 & touch started; wait"), "random",
                      "--clock", 1000, "--games", 1, "--trusted")
    wait_until((box.path / "started").exists)
    children = descendants(match.pid)
    match.kill()
    wait_until(lambda: not any(map(state_of, children)))
