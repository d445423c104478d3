"""What worked with version 1 still works. If one of these fails, mend the product, never v1/."""
import json
import re
import shutil
import subprocess

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

import promises
from api import Referee
from harness import BUILD, Sandbox
from promises import FROZEN, broken


@pytest.fixture
def box(tmp_path):
    """A folder with a copy of the frozen files, since opening a database may change it."""
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)
    sandbox = Sandbox(tmp_path)
    yield sandbox
    sandbox.close()


def frozen_json(name):
    return json.loads((FROZEN / name).read_text())


def records_in(path):
    return [json.loads(line) for line in path.open()]


def play_second(box, player, *arguments):
    """The record of one game from the start, in which `player` is White."""
    (box.path / "start.txt").write_text("f5\n")
    box.run("match", "random", player, "--games", 1, "--openings", "start.txt",
            "--out", "game.jsonl", *arguments)
    game, = records_in(box.path / "game.jsonl")
    assert game["result"]["ending"] == "ENDING_FINISHED"
    return game


def test_a_c_plugin_built_against_the_frozen_header_is_told_everything_and_plays(box):
    subprocess.run(["gcc", "-std=c99", "-shared", "-fPIC", "plugin.c", "-o", "old.so"],
                   cwd=box.path, check=True)
    game = play_second(box, "./old.so:mood=calm", "--clock", "600+2", "--move-time", "500s")
    white = game["seats"][1]
    setup, turn = white["log"].splitlines()
    assert re.fullmatch(r"setup reversi seat=1 first=black mood=calm data=.*\.data", setup)
    assert turn == (f"turn {'-' * 27}OX------XXX{'-' * 26} O after=f5 moves=3 left=600000000 "
                    f"increment=2000000 limit=500000000 seed={white['seed']} stop=0")
    assert game["moves"][1]["text"] == "f6"


def test_a_cpp_plugins_source_builds_against_todays_sdk_and_plays(box):
    box.run("plugin", "build", "plugin.cpp", "-o", "old.so")
    game = play_second(box, "./old.so:depth=1,style=bold,greeting=hi")
    assert game["seats"][1]["log"].strip() == "hi from seat 1 of reversi, black first"


def test_every_games_template_compiles_against_todays_sdk():
    templates = sorted((FROZEN / "template").glob("*.cpp"))
    assert len(templates) == 7
    subprocess.run(["g++", "-std=c++20", "-fsyntax-only", "-I", BUILD / "include", *templates],
                   check=True)


def test_the_database_gives_the_same_games_and_players(box):
    old = {**frozen_json("answers.json"), "records": records_in(FROZEN / "games.jsonl")}
    assert broken(old, promises.read_database(box, "games.db")) == []


def test_the_database_still_has_its_tournament(box):
    cup = Referee(box.serve("--db", "games.db")).GetTournament(name="cup").tournament
    assert sorted(standing.tally.name for standing in cup.standings) == ["Dice", "easy"]


@pytest.mark.parametrize("what", [[1, "--db", "games.db"], ["game.save"]])
def test_a_suspended_game_and_a_saved_game_go_on(box, what):
    box.run("play", "--as", "Ada", "--resume", *what, typed="resign\n")
    game = box.json("games", "show", 1, *what[1:])
    assert (game["moves"][0]["text"], game["result"]["ending"]) == ("f5", "ENDING_RESIGNED")


def test_json_lines_are_read_with_nothing_lost(box):
    box.run("games", "import", "games.jsonl")
    box.run("games", "export", "--out", "again.jsonl")
    old = [{key: game[key] for key in ("game", "options", "seats", "moves", "status", "tags")}
           for game in records_in(FROZEN / "games.jsonl")]
    assert broken(old, records_in(box.path / "again.jsonl")) == []


@pytest.mark.parametrize("form", promises.TEXT_FORMATS)
def test_reversi_files_are_read_as_the_same_games(box, form):
    box.run("games", "import", f"games.{form}")
    box.run("games", "export", "--out", "again.txt")
    assert (box.path / "again.txt").read_text() == (FROZEN / "games.txt").read_text()


def test_the_protos_have_only_grown(tmp_path):
    today = promises.compile_protos(tmp_path / "today.binpb")
    assert broken(promises.describe_api(FROZEN / "api.binpb"), promises.describe_api(today)) == []


def test_a_renumbered_field_would_be_noticed_and_a_new_one_allowed(tmp_path):
    files = FileDescriptorSet.FromString((FROZEN / "api.binpb").read_bytes())
    message = files.file[0].message_type[0]
    message.field[0].number = 900
    message.field.add(name="added", number=901)
    (tmp_path / "changed").write_bytes(files.SerializeToString())
    fault, = broken(*map(promises.describe_api, (FROZEN / "api.binpb", tmp_path / "changed")))
    assert f"{message.name}/{message.field[0].name}/number" in fault


def test_every_command_and_option_is_still_there(box):
    assert broken(frozen_json("commands.json"), promises.describe_commands(box)) == []


def test_every_json_key_is_still_there(box):
    assert broken(frozen_json("json_keys.json"), promises.describe_json(box)) == []
