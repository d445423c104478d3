"""What worked with a release still works. If a test fails, mend the product, not the files."""
import json
import re
import shutil
import subprocess

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

import promises
from api import Referee
from harness import BUILD, Sandbox
from promises import RELEASES, V1, V1_1, broken


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def written_for(folder):
    return pytest.mark.parametrize("release", [folder], ids=[folder.name])


@pytest.fixture
def box(tmp_path, release):
    """A folder with a copy of the frozen files, since opening a database may change it."""
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    sandbox = Sandbox(tmp_path)
    yield sandbox
    sandbox.close()


def frozen_json(box, name):
    return json.loads((box.path / name).read_text())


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


@written_for(V1)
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


@written_for(V1)
def test_a_cpp_plugins_source_builds_against_todays_sdk_and_plays(box):
    box.run("plugin", "build", "plugin.cpp", "-o", "old.so")
    game = play_second(box, "./old.so:depth=1,style=bold,greeting=hi")
    assert game["seats"][1]["log"].strip() == "hi from seat 1 of reversi, black first"


def test_every_template_compiles_against_todays_sdk(release):
    templates = sorted((release / "template").glob("*.cpp"))
    assert templates
    subprocess.run(["g++", "-std=c++20", "-fsyntax-only", "-I", BUILD / "include", *templates],
                   check=True)


@written_for(V1_1)
@pytest.mark.parametrize("bot", ["reversi.py", "reversi.java"])
def test_a_bot_in_another_language_plays_with_todays_sdk(box, bot):
    assert len(play_second(box, f"template/{bot}", "--clock", 600)["moves"]) > 8


@written_for(V1_1)
def test_c_rules_built_against_the_frozen_header_judge_a_game(box):
    subprocess.run(["gcc", "-std=c99", "-shared", "-fPIC", "-I.", "rules.c", "-o", "heap.so"],
                   cwd=box.path, check=True)
    box.run("match", "random", "random", "--game", "./heap.so", "--option", "stones=9",
            "--games", 1, "--out", "game.jsonl")
    game, = records_in(box.path / "game.jsonl")
    assert sum(int(move["text"]) for move in game["moves"]) == 9
    assert game["result"]["winner"] == (len(game["moves"]) - 1) % 2


def test_the_database_gives_the_same_games_and_players(box):
    old = {**frozen_json(box, "answers.json"), "records": records_in(box.path / "games.jsonl")}
    assert broken(old, promises.read_database(box, "games.db")) == []


def test_the_database_still_has_its_tournament(box):
    cup = Referee(box.serve("--db", "games.db")).GetTournament(name="cup").tournament
    assert sorted(standing.tally.name for standing in cup.standings) == ["Dice", "easy"]


@written_for(V1_1)
def test_the_database_gives_the_same_arena_with_its_uploads_and_grades(box):
    assert broken(frozen_json(box, "arena.json"), promises.read_arena(box, "games.db")) == []


@written_for(V1_1)
def test_students_are_still_signed_in_and_their_codes_still_work(box):
    kept = frozen_json(box, "sign_ins.json")
    server = box.serve("--db", "games.db")
    assert [one.id for one in Referee(server, kept["token"]).GetSession().accounts] == ["ada"]
    assert Referee(server).SignIn(code=kept["code"]).account.id == "di"


@written_for(V1_1)
def test_an_arenas_file_with_its_rubric_and_roster_means_the_same(box):
    box.run("arena", "create", "arena.toml")
    settings = promises.arena_settings(Referee(box.serve()))
    assert broken(frozen_json(box, "arena.json")["settings"], settings) == []
    entrants = box.json("arena", "overview", "term")["entrants"]
    assert sorted(one["name"] for one in entrants) == ["Ada Example", "Di Dummy", "Pair"]


def test_the_database_is_sound(box):
    assert box.json("db", "check", "--db", "games.db")["ok"]


@pytest.mark.parametrize("what", [[1, "--db", "games.db"], ["game.save"]])
def test_a_suspended_game_and_a_saved_game_go_on(box, what):
    box.run("play", "--as", "Ada", "--resume", *what, typed="resign\n")
    game = box.json("games", "show", 1, *what[1:])
    assert (game["moves"][0]["text"], game["result"]["ending"]) == ("f5", "ENDING_RESIGNED")


def test_json_lines_are_read_with_nothing_lost(box):
    box.run("games", "import", "games.jsonl")
    box.run("games", "export", "--out", "again.jsonl")
    old = [{key: game[key] for key in ("game", "options", "seats", "moves", "status", "tags")}
           for game in records_in(box.path / "games.jsonl")]
    assert broken(old, records_in(box.path / "again.jsonl")) == []


@pytest.mark.parametrize("form", promises.TEXT_FORMATS)
def test_reversi_files_are_read_as_the_same_games(box, form):
    box.run("games", "import", f"games.{form}")
    box.run("games", "export", "--out", "again.txt")
    assert (box.path / "again.txt").read_text() == (box.path / "games.txt").read_text()


def test_the_protos_have_only_grown(tmp_path, release):
    today = promises.compile_protos(tmp_path / "today.binpb")
    assert broken(promises.describe_api(release / "api.binpb"), promises.describe_api(today)) == []


def test_a_renumbered_field_would_be_noticed_and_a_new_one_allowed(tmp_path):
    files = FileDescriptorSet.FromString((V1 / "api.binpb").read_bytes())
    message = files.file[0].message_type[0]
    message.field[0].number = 900
    message.field.add(name="added", number=901)
    (tmp_path / "changed").write_bytes(files.SerializeToString())
    fault, = broken(*map(promises.describe_api, (V1 / "api.binpb", tmp_path / "changed")))
    assert f"{message.name}/{message.field[0].name}/number" in fault


def test_every_command_and_option_is_still_there(box):
    assert broken(frozen_json(box, "commands.json"), promises.describe_commands(box)) == []


def test_every_json_key_is_still_there(box):
    assert broken(frozen_json(box, "json_keys.json"), promises.describe_json(box)) == []
