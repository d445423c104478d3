"""arbiter-client, in plain lines and on a terminal."""
import shlex
import subprocess

import pytest

import course
from course import SQUARES, Script, serve, stored_games, unused_port
from harness import BUILD, wait_until
from screens import see


def client(box, *arguments, typed=(), status=0):
    return box.run(*arguments, program="arbiter-client", typed="\n".join([*typed, ""]),
                   status=status)


def words(result):
    """What it printed of the protocol's own."""
    return [line for line in result.stdout.splitlines() if line[0] != ";" and line[-1] != ":"]


def test_it_plays_a_whole_game_with_answers_from_prompts(box):
    script, port = Script(), serve(box).port("telnet")
    result = client(box, typed=["", str(port), "local-ai", "EASY\r", "a1", "what", *script.moves()])
    assert "Port [7023]:" in result.stdout
    assert words(result) == ["WHITE", "ILLEGAL", "ILLEGAL", *script.answers()]
    course.check_result(result.stdout.splitlines()[-1], script.board)


@pytest.mark.parametrize("quirk", [course.Of2013, course.Opens])
def test_it_plays_a_whole_game_at_another_kind_of_server(box, quirk):
    server = quirk()
    result = client(box, "127.0.0.1", server.port, "--mode", "local-AI", typed=SQUARES * 40)
    course.check_result(result.stdout.splitlines()[-1], server.boards[0])
    assert server.boards[0].mover is None


def test_a_name_is_not_cut_short_at_a_semicolon(box):
    holder, port = unused_port()
    with holder:
        result = client(box, "127.0.0.1", port, "--mode", "local-AI", "--name", "a;b", status=2)
    assert "is not a name" in result.stderr


def test_two_of_them_play_each_other(box):
    port = serve(box).port("telnet")
    (box.path / "moves").write_text("\n".join(SQUARES * 40))
    players = [box.start("127.0.0.1", port, "--mode", "wait-human", program="arbiter-client",
                         stdin=open(box.path / "moves"), stdout=open(box.path / name, "w"))
               for name in ("one", "two")]
    assert [player.wait() for player in players] == [0, 0]
    assert stored_games(box)[0]["result"]["ending"] == "ENDING_FINISHED"


def test_it_watches_two_servers_play(box):
    other = course.StandInServer()
    result = client(box, "127.0.0.1", serve(box).port("telnet"), "--mode", "local-vs-remote-AI",
                    "--remote", f"127.0.0.1:{other.port}", "--difficulty", "easy")
    assert words(result) == ["WHITE", *other.boards[0].moves]


def test_it_takes_the_protocols_other_commands(box):
    result = client(box, "127.0.0.1", serve(box).port("telnet"), "--mode", "local-AI", typed=[
        "help", "undo", "easy", "display-off", "e 3", "undo", "redo", "undo", "f4", "resign"])
    assert words(result)[:-1] == ["WHITE", "ILLEGAL", *["OK"] * 3, "f3", *["OK"] * 4]
    assert "display-on, display-off" in result.stdout
    assert max(map(len, result.stdout.splitlines())) < 80
    assert "a b c d" not in result.stdout.partition("The AI is now easy")[2].partition("OK")[2]
    [game] = wait_until(lambda: stored_games(box))
    assert game["moves"][0]["text"] == "f4" and game["seats"][0]["name"] == "steady"


def test_resign_resigns(box):
    result = client(box, "127.0.0.1", serve(box).port("telnet"), "--mode", "local-AI",
                    "--difficulty", "easy", typed=["e3", "resign"])
    assert words(result) == ["WHITE", "OK", "f3"]
    assert wait_until(lambda: stored_games(box))[0]["result"]["ending"] == "ENDING_RESIGNED"


@pytest.mark.parametrize("quirk, message", [
    (course.Cheats, "illegal move a1"), (course.HangsUp, "closed the connection"),
    (course.FallsSilent, "did not answer"), (course.Spews, "1 MiB")])
def test_it_says_what_a_server_did_wrong_and_prints_nothing_unprintable(box, quirk, message):
    timeout = 1 if quirk is course.FallsSilent else 60
    result = client(box, "127.0.0.1", quirk().port, "--mode", "local-AI", "--timeout", timeout,
                    typed=["e3", "g3"], status=1)
    assert message in result.stderr
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_a_wrong_call_and_a_server_that_is_down_get_one_message(box):
    holder, port = unused_port()
    assert "cannot connect" in client(box, "127.0.0.1", port, status=1).stderr
    assert "is not a port" in client(box, "127.0.0.1", 70000, status=2).stderr
    assert "is not local-AI" in client(box, "127.0.0.1", port, "--mode", "chess", status=2).stderr


@pytest.fixture
def tmux(box):
    def run(*arguments):
        return subprocess.run(["tmux", "-u", "-S", "tmux", "-f", "/dev/null", *arguments],
                              cwd=box.path, env={**box.environment, "LC_ALL": "C.UTF-8"},
                              capture_output=True, text=True).stdout

    yield run
    run("kill-server")


def test_on_a_terminal_it_takes_keys_and_clicks_and_gives_the_terminal_back(box, tmux):
    server = serve(box)
    port, other = server.port("telnet"), course.first_in_queue(server)
    program = "TERM=xterm-256color " + shlex.quote(str(BUILD / "bin" / "arbiter-client"))
    tmux("new-session", "-d", "-c", box.path, "-x", "80", "-y", "24",
         f"stty -g >before; {program} 127.0.0.1 {port} --mode wait-human; stty -g >after; cat",
         ";", "set", "status", "off")
    other.expect("WHITE")
    see(tmux, "White to move")
    other.ask("e3", "OK")
    see(tmux, "Your move")
    tmux("send-keys", "-l", "f3\r")
    other.expect("f3")
    tmux("resize-window", "-x", "100", "-y", "30")
    wait_until(lambda: "Abort" in tmux("capture-pane", "-p").splitlines()[-1])
    other.ask("g3", "OK")
    lines = see(tmux, "White played g3", "White  5", "Black  2").splitlines()
    column = next(line.index(" e ") + 2 for line in lines if " e " in line)
    row = next(number for number, line in enumerate(lines, 1) if line.split()[:1] == ["2"])
    tmux("send-keys", "-l", f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
    other.expect("e2")
    tmux("send-keys", "F1")
    see(tmux, "Give up this game?")
    tmux("send-keys", "yes", "Enter")
    assert "so White wins" in other.line()
    see(tmux, "You left the game", without="Give up")
    before = (box.path / "before").read_text()
    wait_until(lambda: (box.path / "after").exists() and (box.path / "after").read_text() == before)


def test_on_a_terminal_it_takes_the_protocols_other_commands(box, tmux):
    def type_and_see(command, *texts, without=None):
        tmux("send-keys", "-l", command + "\r")
        see(tmux, *texts, without=without)

    program = "TERM=xterm-256color " + shlex.quote(str(BUILD / "bin" / "arbiter-client"))
    tmux("new-session", "-d", "-x", "80", "-y", "24", f"{program} 127.0.0.1 "
         f"{serve(box).port('telnet')} --mode local-AI --difficulty hard",
         ";", "set", "status", "off")
    see(tmux, "Your move")
    type_and_see("help", "show or hide the board")
    type_and_see("easy", "The AI is now easy.")
    type_and_see("e3", "Black played f3")
    type_and_see("undo", "Taken back.", "White  2")
    type_and_see("redo", "Replayed.", "White  3")
    type_and_see("display-off", "Type display-on", without=" e ")
    type_and_see("display-on", " e ")


def test_a_named_player_whose_opponent_gives_up_has_a_result_and_no_error(box):
    port = serve(box).port("telnet")
    other = course.Peer(port)
    other.send("wait-human")
    wait_until(lambda: box.json("games", "list")["games"])
    process = box.start("127.0.0.1", port, "--mode", "wait-human", "--name", "ann",
                        program="arbiter-client", stdin=subprocess.PIPE)
    process.stdin.write("f3\n")
    process.stdin.flush()
    other.expect("WHITE")
    other.ask("e3", "OK", "f3")
    other.send("abort")
    assert process.wait() == 0 and "Game over" in process.stdout.read()
