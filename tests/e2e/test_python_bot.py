"""The example bot, with stubs made as its page of the docs says."""
import shutil
import subprocess
import sys

import pytest

from course import unused_port
from harness import BUILD, PATIENCE, SOURCE
from relay import dropping_the_first_connection


@pytest.fixture
def start_bot(box):
    protos = BUILD / "share/arbiter/proto"
    subprocess.run(["protoc", "-I", protos, "--python_out=.", "--grpc_python_out=.",
                    f"--plugin=protoc-gen-grpc_python={shutil.which('grpc_python_plugin')}",
                    *protos.glob("arbiter/v1/*.proto")], cwd=box.path, check=True)
    shutil.copy(SOURCE / "clients/python/bot.py", box.path)
    address = box.serve().addresses["grpc"]

    def start(*arguments, through=str):
        command = [sys.executable, "bot.py", through(address), *arguments]
        process = subprocess.Popen(command, cwd=box.path,
                                   env=box.environment, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT, text=True)
        box.processes.append(process)
        return process

    return start


def output(process, status=0):
    text = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == status, text
    return text


def endings(box):
    return [(sorted(game["names"]), game["result"]["ending"])
            for game in box.json("games", "list")["games"]]


@pytest.mark.parametrize("game", ["reversi", "qubic"])
def test_the_bot_plays_a_whole_game_against_a_plugin(box, start_bot, game):
    assert output(start_bot("--game", game, "--against", "random")).startswith("game 1: ")
    assert endings(box) == [(["python-bot", "random"], "ENDING_FINISHED")]


def test_two_bots_meet_in_the_queue(box, start_bot):
    first, second = start_bot("--name", "ada"), start_bot("--name", "bob")
    assert output(first) == output(second)
    assert endings(box) == [(["ada", "bob"], "ENDING_FINISHED")]


def test_the_bot_passes_on_a_refusal(start_bot):
    assert "'nobody'" in output(start_bot("--against", "nobody"), status=1)


def test_the_bot_tries_again_when_its_first_connection_fails(start_bot):
    bot = start_bot("--against", "random", through=dropping_the_first_connection)
    assert output(bot).startswith("game 1: ")


def test_a_proxy_in_the_environment_is_not_used(box, start_bot):
    holder, port = unused_port()
    box.environment.update(grpc_proxy=f"http://127.0.0.1:{port}", no_grpc_proxy="nowhere")
    with holder:
        assert output(start_bot("--against", "random")).startswith("game 1: ")
