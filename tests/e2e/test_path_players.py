"""A source file, a folder or an archive is a player wherever one is named."""
import json
import shutil
import signal

import pytest

from fields import stored_games
from folders import c_bot, python_bot, refusal_of, report_of, write
from harness import PATIENCE, SANITIZED, wait_until

WEIGHTS = c_bot('first_line("weights.txt")')
# Each plays only if it can read its weights, and else moves illegally or crashes.
STRICT_C = WEIGHTS.replace("legal_moves[0]",
                           'legal_moves[first_line("weights.txt")[0] == \'h\' ? 0 : 1 << 28]')
ANN = {"bot.c": STRICT_C, "weights.txt": "heavy"}
BOB = {"bot.py": python_bot("open('weights.txt').read()"), "weights.txt": "light"}


def reports(box, file="games.jsonl"):
    """What each player said in the games of a file."""
    said = {}
    for game in map(json.loads, (box.path / file).read_text().splitlines()):
        assert not game["result"].get("reason")
        for seat in game["seats"]:
            said.setdefault(seat["name"], set()).update(seat.get("log", "").split())
    return {name: " ".join(words) for name, words in said.items() if words}


BOTH = {"ann": "report=heavy", "bob": "report=light"}


@pytest.mark.parametrize("kind, top",
                         [("zip", "."), ("zip", "hw3"), ("tar", "."), ("gztar", "hw3")])
def test_an_archive_plays_as_its_folder_would(box, kind, top):
    write(box, f"packed/{top}", ANN)
    write(box, "packed", {"__MACOSX/._bot.c": "junk"})
    archive = shutil.make_archive(box.path / "ann", kind, box.path / "packed")
    box.run("match", archive, "random", "--games", 1, "--out", "games.jsonl")
    assert reports(box) == {"ann": "report=heavy"}


def test_a_fraction_in_the_code_names_no_folder_of_an_archive(box):
    write(box, "packed", {"bot.py": python_bot("__import__('os').listdir()", "DRAW = '1/2'")})
    shutil.make_archive(box.path / "ann", "zip", box.path / "packed")
    assert report_of(box, "ann.zip") == "['bot.py']"


def test_a_match_and_a_check_take_folders_and_files(box):
    write(box, "ann", {**ANN, "old/bot.c": WEIGHTS})
    write(box, ".", {"bob.py": BOB["bot.py"], "weights.txt": "light"})
    box.run("match", "ann/", "bob.py", "--games", 2, "--out", "games.jsonl")
    assert reports(box) == BOTH
    checked = box.run("plugin", "check", "./ann").stdout
    assert "its files: bot.c, weights.txt\n" in checked and "left out: old/bot.c\n" in checked
    assert "ann passed every check" in checked


def test_an_archive_beside_a_write_up_is_the_entry(box):
    write(box, "packed", ANN)
    write(box, "ann", {"report.pdf": "%PDF"})
    shutil.make_archive(box.path / "ann/project", "zip", box.path / "packed")
    shutil.make_archive(box.path / "twice", "tar", box.path / "ann")
    assert report_of(box, "./ann") == report_of(box, "twice.tar") == "heavy"


def test_a_missing_tool_stops_the_run_and_excludes_nobody(box):
    write(box, "course", {"adapter.py": "", "interface.toml": (
        'language = "python"\nnames = ["*.py"]\nwanted = "script"\nadapter = "adapter.py"\n'
        '[needs]\n"/usr/bin/absent" = "absent-dev"\n')})
    write(box, "class", {"ann.py": "", "bob.py": "1"})
    run = box.run("tournament", "run", "class", "--interface", "./course", status=1)
    assert "install the Debian package absent-dev" in run.stderr
    assert "Could not play" not in run.stdout + run.stderr


def test_a_link_among_a_plugins_files_brings_nothing_from_outside(box):
    write(box, ".", {"bot.c": c_bot('first_line("../key.txt")'), "bot.files/": "",
                     "staff/key.txt": "swordfish"})
    (box.path / "bot.files/.arbiter-above").symlink_to(box.path / "staff")
    box.run("plugin", "build", "bot.c")
    assert report_of(box, "bot.so") == "nothing"


def test_a_link_to_itself_stops_nobody_else(box):
    write(box, "class", {"ann/hw/bot.py": python_bot(1), "bob.py": python_bot(2),
                         "cy.py": python_bot(3)})
    (box.path / "class/ann/hw/__init__.py").symlink_to("__init__.py")
    assert "ann: cannot read its file" in box.run("tournament", "run", "class", "--games", 1).stdout


@pytest.mark.skipif(SANITIZED == "thread", reason="it holds back a signal from a wait in gRPC")
def test_ctrl_c_stops_a_build_and_leaves_nothing_half_made(box):
    write(box, "ann", {**ANN, "Makefile": "all:\n\ttouch begun; sleep 1000\n"})
    match = box.start("match", "./ann", "random")
    wait_until(lambda: list(box.path.glob("xdg/arbiter/*-entries/*/entry.files/begun")))
    match.send_signal(signal.SIGINT)
    assert match.wait(PATIENCE) != 0 and not list(box.path.glob("xdg/**/begun"))


def test_an_edit_is_played_at_once(box):
    folder = write(box, "ann", ANN)
    assert report_of(box, "./ann") == "heavy"
    (folder / "weights.txt").write_text("huge")
    assert report_of(box, "./ann") == "huge"


def test_a_tournament_and_its_shards_take_them_as_entries_and_baselines(box):
    write(box, "packed", ANN)
    write(box, "class/bob", BOB)
    shutil.make_archive(box.path / "class/ann", "zip", box.path / "packed")
    write(box, "staff", {"reference.py": BOB["bot.py"], "weights.txt": "staff"})
    settings = ["class", "--games", 2, "--baseline", "staff/reference.py"]
    box.run("tournament", "run", *settings, "--out", "games.jsonl")
    assert reports(box) == {**BOTH, "reference": "report=staff"}

    box.run("tournament", "plan", *settings, "--name", "other", "--shards", 1, "--to", "work")
    for folder in ("class", "staff", "xdg/arbiter/arbiter.db-entries"):
        shutil.rmtree(box.path / folder)
    box.run("tournament", "shard", "work", 0)
    box.run("tournament", "merge", "work", "--out", "shards.jsonl")
    assert reports(box, "shards.jsonl") == reports(box)


def test_join_builds_its_player_and_only_the_operator_may_name_a_path(box):
    write(box, "ann", ANN)
    write(box, "bob", BOB)
    referee = ["--referee", box.serve().addresses["grpc"]]
    for player in ("./ann", "./bob"):
        joined = box.run("join", player, "--against", "random", *referee)
        assert "illegal" not in joined.stdout and "crash" not in joined.stdout
    for player in ("./ann", "ann/bot.c", "absent.py", "absent.zip"):
        assert "operator" in box.run("match", player, "random", *referee, status=1).stderr


def test_a_version_changes_only_with_what_decides_the_play(box):
    write(box, "class/ann", ANN)
    write(box, "class/bob", BOB)

    def games_after(files):
        write(box, "class", files)
        assert box.json("tournament", "run", "class", "--games", 1)["excluded"] == []
        return stored_games(box)

    assert games_after({}) == 1
    assert games_after({
        "ann/old/bot.c": WEIGHTS, "ann/old/weights.txt": "0", "ann/test.c": "int main() {}",
        "ann/writeup.txt": "Mine", "ann/train.py": "", "ann/a.out": b"\177ELF", "ann/bot.o": "",
        "bob/test_bot.py": "", "bob/__pycache__/bot.pyc": "", "bob/report.pdf": "",
        "bob/venv/pyvenv.cfg": "", "bob/venv/lib/numpy.py": ""}) == 1
    assert games_after({"ann/weights.txt": "huge"}) == 2
    assert games_after({"bob/weights.txt": "tiny"}) == 3


@pytest.mark.parametrize("name", ["bob/weights.txt", "bob.txt", "cy.py", "cy.data/book", ".secret",
                                  "link.txt", "roster.csv", "final.toml", "data/.secret",
                                  "data/a.db"])
def test_a_file_that_is_named_directly_gets_nothing_of_a_classmates(box, name):
    folder = write(box, "class", {
        "ann.c": c_bot(f'first_line("{name}")'), ".secret": "ours",
        "data/.secret": "ours", "data/a.db": "", "data/a.db-lease": "",
        "roster.csv": "Student,ID\nAnn,1\n".encode("utf-16"), "final.toml": "[[entry]]\n",
        "bob/bot.py": python_bot(1), "bob/weights.txt": "bob's", "bob.txt": "bob's",
        "cy.py": python_bot(2), "cy.data/book": "cy's"})
    (folder / "link.txt").symlink_to("bob/weights.txt")
    assert f"it names '{name}', which is hidden or belongs to another" in refusal_of(
        box, "class/ann.c")


def test_a_file_that_is_named_directly_cannot_include_or_import_a_classmates(box):
    write(box, "class", {
        "ann.py": python_bot("__import__('os').listdir()", "try:\n  import bob, cy\nexcept: pass"),
        "bob/bot.py": python_bot(1), "cy.py": python_bot(2), "grades.csv": ""})
    assert report_of(box, "class/ann.py") == "['ann.py']"


def test_a_folder_that_a_file_names_comes_without_the_courses_files(box):
    write(box, "class", {
        "ann.py": python_bot("__import__('os').listdir('data')"), "data/w.csv": "1,2",
        "data/grades.csv": "Student,Grade\n", "data/final.toml": "[[entry]]\n",
        "data/a.db": "", "data/a.db-lease": "", "data/a.db.token": ""})
    assert report_of(box, "class/ann.py") == "['w.csv']"


@pytest.mark.parametrize("name", ['"w" + str(3) + ".csv"', 'f"w{3}.csv"', '"w%d.csv" % 3',
                                  '__import__("glob").glob("*.csv")[0]', '"data/w" + str(3)'])
def test_a_file_that_is_named_directly_gets_data_whose_name_it_puts_together(box, name):
    write(box, "ann", {"bot.py": python_bot(f"open({name}).read()"), "w3.csv": "1,2",
                       "data/w3": "1,2", "roster.csv": "Student,ID\n"})
    assert report_of(box, "ann/bot.py") == "1,2"


def test_such_data_is_not_guessed_at_where_there_are_other_players(box):
    write(box, "class", {"ann.c": c_bot('first_line("w" VALUE(3) ".txt")'), "w3.txt": "whose?",
                         "bob.py": python_bot(1)})
    assert "it may put together the name 'w3.txt'" in refusal_of(box, "class/ann.c")


def test_a_lone_file_in_a_class_gets_only_data_of_its_own_name(box):
    write(box, "class", {"ann.c": WEIGHTS, "bob.txt": "", "ann.txt": "",
                         "bob.py": python_bot("'+'.join(sorted(__import__('os').listdir()))",
                                              "NAMES = 'bob.txt', 'ann.txt'")})
    box.run("tournament", "run", "class", "--games", 1, "--out", "games.jsonl")
    assert reports(box) == {"ann": "report=nothing", "bob": "report=bob.py+bob.txt"}


def test_a_lone_file_in_a_class_is_not_graded_without_loose_data_that_it_names(box):
    write(box, "class", {"ann.c": WEIGHTS, "weights.txt": "whose?", "bob.py": python_bot(1),
                         "cy.py": python_bot("open('debug.txt', 'a').name"), "debug.txt": ""})
    result = box.json("tournament", "run", "class", "--games", 1)
    reasons = {entry["name"]: entry["reason"] for entry in result["excluded"]}
    assert "it names 'weights.txt', which lies loose" in reasons["ann"]
    assert sorted(player["name"] for player in result["players"]) == ["bob", "cy"]
