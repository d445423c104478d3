"""`arbiter play` off a terminal."""
import json
import re
import shlex
import shutil
import signal
import subprocess

import pytest

from course import SQUARES
from fields import RANDOM


def play(box, *arguments, lines=(), status=0):
    typed = "".join(f"{line}\n" for line in lines)
    result = box.run("play", "--as", "ada", *arguments, typed=typed, status=status)
    return result.stderr if status else result.stdout


def boards(output):
    return re.findall(r"^ +a b c d e f g h\n(?:\d .*\n){8}", output, re.MULTILINE)


def totals(box, name="ada"):
    profile = box.json("players", "show", name)
    return profile["wins"], profile["draws"], profile["losses"]


def start_and_move(box, *arguments):
    """A running client that has played f5 and is to move again, and what it has printed."""
    process = box.start("play", "--as", "ada", *arguments,
                        stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdin.write("f5\n")
    process.stdin.flush()
    output = ""
    while output.count("Your turn") < 2:
        line = process.stdout.readline()
        assert line, output
        output += line
    return process, output


def test_with_no_arguments_it_is_othello_at_the_level_of_the_login_name(box):
    box.environment["LOGNAME"] = "grace"
    box.run("players", "set", "grace", "--level", 4)
    output = box.run("play", typed="f5\nresign\n").stdout
    for part in ("Reversi", "grace (Black): 2", "level 4 (White): 2", "Level 4 of 9", "Your turn",
                 "You played f5 and flipped 1", "you lose", "Won 0, lost 1", "Last ten: L"):
        assert part in output
    assert totals(box, "grace") == (0, 0, 1)


def test_a_refused_move_gives_the_reason_and_costs_no_turn(box):
    output = play(box, lines=["a1", "d4", "\x1b[2J", "", "F5"])
    assert "a1 flips nothing" in output and "d4 is taken" in output and "\x1b" not in output
    assert len(boards(output)) == 2


def test_input_may_come_from_a_windows_file(box):
    output = box.run("play", typed="\ufefff5\r\n\r\nRESIGN").stdout
    assert "Refused" not in output and "you lose" in output


def test_the_end_of_input_suspends_the_game_and_resume_continues_it(box):
    first = play(box, "--against", "ladder:level=3", "--clock", "5m", lines=["f5"])
    assert "--resume 1" in first and totals(box) == (0, 0, 0)
    for which in ([], [1]):
        again = play(box, "--resume", *which)
        assert boards(again) == boards(first)[-1:]
        assert "ladder:level=3 (White)" in again and re.search(r"\[[345]:\d\d\]", again)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_game_outlives_its_process(box, how):
    process, output = start_and_move(box)
    process.send_signal(how)
    process.wait()
    assert boards(play(box, "--resume")) == boards(output)[-1:]


def test_an_endless_line_ends_the_client_and_keeps_the_game(box):
    assert "over 1024 bytes" in play(box, lines=["f5", "x" * 5000], status=1)
    assert "Level 1 played" in play(box, "--resume")


def test_a_persons_clock_runs_out(box):
    process = box.start("play", "--as", "ada", "--clock", "0.2", stdin=subprocess.PIPE)
    assert "you lose" in process.stdout.read()


def test_hint_undo_redo_and_help(box):
    output = play(box, lines=["hint", "f5", "undo", "redo", "help"])
    assert re.search("Hint: (d3|c4|f5|e6)", output) and "encloses a straight line" in output
    start, moved, undone, redone = boards(output)
    assert start == undone != moved == redone


def test_two_people_share_the_keyboard(box):
    output = play(box, "--against", "human:name=bob", lines=["f5", "d6", "undo", "f6"])
    assert re.findall(r"(\w+)'s turn", output) == ["ada", "bob", "ada", "bob", "ada"]
    assert "bob wins" in play(box, "--resume", lines=["resign"])


def test_a_saved_game_is_restored_on_another_machine(box):
    first = play(box, "--against", "ladder:level=3", lines=["f5", "save my game.txt"])
    again = play(box, "--db", "elsewhere.db", "--resume", "my game.txt")
    assert boards(again) == boards(first)[-1:] and "ladder:level=3 (White)" in again


def test_a_save_may_go_to_the_home_folder(box):
    box.environment["HOME"] = str(box.path)
    name = "ada's " + "long " * 30 + "game"
    output = play(box, "--db", "own.db", lines=[f"save ~/{name}"])
    advice = shlex.split(re.search("Restore it with: (.*)", output)[1])
    assert advice[-2:] == ["--resume", str(box.path / name)] and (box.path / name).exists()
    assert "--db own.db" in output


def test_a_damaged_save_is_refused_by_name(box):
    play(box, lines=["f5", "save game"])
    text = (box.path / "game").read_text()
    for damaged, reason in ((text[:200], "cut short"), (text.replace("f5", "d3"), "edited"),
                            (text.replace("format 1", "format 2"), "newer")):
        (box.path / "bad").write_text(damaged)
        assert re.match(f"arbiter: bad: .*{reason}", play(box, "--resume", "bad", status=1))


def test_a_save_that_fails_leaves_the_game_going(box):
    output = play(box, lines=["save no/such/folder", "f5"])
    assert "Refused" in output and len(boards(output)) == 2


def test_a_file_starts_a_path_only_if_the_person_names_it(box):
    shutil.copy(RANDOM, box.path / "mine.so")
    play(box, "--against", "./mine.so", lines=["f5", "save game"])
    assert "--against" in play(box, "--resume", "game", status=1)
    assert "mine.so (White)" in play(box, "--resume", "game", "--against", "./mine.so")


def test_a_game_with_secrets_stays_in_the_store(box):
    output = play(box, "bagels", "--against", "codebreaker:secret=395", lines=["012", "save it"])
    assert "kept in the referee's store" in output and not (box.path / "it").exists()
    assert "012" in play(box, "--resume")


def test_bagels_refuses_a_bad_guess_with_the_reason(box):
    output = play(box, "bagels", "--role", "guesser", lines=["112", "12", "abc", "resign"])
    assert output.count("Refused") == 3 and "ada (First): 0 guesses" in output


def test_the_computer_finds_a_number_that_is_never_typed(box):
    secret, guesses = "395", []
    process = box.start("play", "bagels", "--role", "responder", stdin=subprocess.PIPE)
    for line in process.stdout:
        if line.startswith("guess: "):
            guesses.append(guess := line.split()[1])
            words = ["Fermi" if digit == wanted else "pico"
                     for digit, wanted in zip(guess, secret) if digit in secret]
            print(*words or ["b"], file=process.stdin, flush=True)
    assert guesses[-1] == secret and len(guesses) <= 6 and process.wait() == 0


def test_a_distant_game_is_resumed_with_a_token_that_only_its_owner_can_read(box):
    referee = "--referee", box.serve("--db", "far.db").addresses["grpc"]
    process, output = start_and_move(box, *referee)
    process.kill()
    process.wait()
    [tokens] = box.path.glob("xdg/arbiter/seats/*/*")
    assert tokens.stat().st_mode & 0o077 == 0
    assert boards(play(box, *referee, "--resume", lines=["resign"]))[0] == boards(output)[-1]
    assert not tokens.exists()


def test_losing_the_referee_says_how_to_continue(box):
    server = box.serve("--db", "far.db")
    process, _ = start_and_move(box, "--referee", server.addresses["grpc"])
    server.process.kill()
    assert "--resume 1" in process.stderr.read() and process.wait() == 1


@pytest.mark.parametrize("arguments, reason", [
    (["chess"], "try reversi"),
    (["--role", "red"], "black, white"),
    (["--against", "nobody"], "nobody"),
    (["--option", "first"], "KEY=VALUE"),
    (["--clock", "soon"], "soon"),
    (["--resume", "--role", "white"], "excludes"),
])
def test_a_wrong_call_says_what_is_wrong(box, arguments, reason):
    assert reason in play(box, *arguments, status=2)


def test_there_may_be_nothing_to_resume(box):
    assert "no game to resume" in play(box, "--resume", status=1)
    play(box, lines=["resign"])
    assert "game 1 is over" in play(box, "--resume", 1, status=1)


def test_players_are_listed_by_name(box):
    for name, level in (("zoe", 9), ("ada", 2)):
        box.run("players", "set", name, "--level", level)
    listed = box.json("players", "list")["players"]
    assert [(player["name"], player["level"]) for player in listed] == [("ada", 2), ("zoe", 9)]
    assert re.search(r"zoe +9 +0 +0 +0", box.run("players", "list").stdout)
    box.run("players", "set", "ada", "--level", 10, status=2)


def test_a_review_names_the_worst_mistake_and_offers_its_position_again(box):
    moves = "f5 f6 d3 f4 g7 resign".split()
    game = play(box, "--against", "human:name=bob", lines=moves)
    review = play(box, "--review", lines=["9", "1"])
    assert "Expected lead of ada, in discs" in review and "Refused" in review
    assert re.search(r"1\. Move 5: ada's g7 cost \d+ discs; \w\d was better", review)
    assert boards(review) == [boards(game)[4]]


def test_a_review_takes_the_side_that_is_named_and_is_the_same_every_time(box):
    play(box, "--against", "human:name=bob", lines="f5 f6 d3 f4 g7 c2 resign".split())
    bobs, again, whites, both = (box.run("play", "--review", 1, "--as", name).stdout
                                 for name in ("bob", "bob", "white", "eve"))
    assert bobs == again == whites and "Expected lead of bob" in bobs
    assert "bob's c2" in bobs and "ada's" not in bobs
    assert "bob's c2" in both and "ada's g7" in both


def test_practice_and_a_discarded_game_leave_the_record_alone(box):
    play(box, "--against", "human:name=bob", lines="f5 f6 d3 f4 g7 resign".split())
    practice = play(box, "--review", lines=["1", "resign"])
    assert "ada resigned" in practice
    play(box, lines=["f5", "quit"])
    discarded = play(box, "--resume", lines=["discard"])
    assert "ada discarded the game" in discarded and "chosen opponent" not in discarded
    assert totals(box) == (1, 0, 0)


def import_as_game_2(box, *players):
    """Ada's game 1 against Bob, in which Black errs, with programs in some of the seats."""
    play(box, "--against", "human:name=bob", lines="f5 f6 d3 f4 g7 resign".split())
    box.run("games", "export", "--out", "game.jsonl")
    record = json.loads((box.path / "game.jsonl").read_text())
    for seat, player in zip(record["seats"], players):
        if player:
            seat.update(kind="SEAT_KIND_HOSTED", name="program", player=player)
    (box.path / "game.jsonl").write_text(json.dumps(record))
    box.run("games", "import", "game.jsonl")


@pytest.mark.parametrize("game, opponent", [(1, "hard"), (2, "random")])
def test_in_a_game_of_others_the_reviewer_takes_the_seat_that_erred(box, game, opponent):
    import_as_game_2(box, "easy", "random")
    again = box.run("play", "--as", "eve", "--review", game, typed="1\n").stdout
    assert "eve (Black)" in again and f"{opponent} (White)" in again and "Your turn" in again


def test_a_reviewed_record_starts_no_command(box):
    import_as_game_2(box, None, f"gtp:cmd=touch {box.path}/started")
    assert "--against" in play(box, "--review", 2, lines=["1"], status=1)
    assert not (box.path / "started").exists()
    assert "random (White)" in play(box, "--review", 2, "--against", "random", lines=["1"])


def test_a_saved_game_goes_on_against_a_second_person_or_a_long_path(box):
    play(box, lines=["f5", "save game"])
    assert "bob's turn" in play(box, "--resume", "game", "--against", "human:name=bob",
                                lines=SQUARES)
    (folder := box.path / ("long" * 20)).mkdir()
    shutil.copy(RANDOM, folder / "mine.so")
    assert "mine.so (White)" in play(box, "--resume", "game", "--against", folder / "mine.so")


def test_a_plugins_path_is_taken_from_the_persons_own_folder(box):
    address = box.serve("--token-file", "token").addresses["grpc"]
    token = box.path / "token"
    box.path /= "elsewhere"
    box.path.mkdir()
    shutil.copy(RANDOM, box.path / "mine.so")
    assert "mine (White)" in play(box, "--referee", address, "--token-file", token,
                                  "--against", "./mine.so")


@pytest.mark.parametrize("command", [["play", "--as"], ["players", "show"]])
def test_a_name_that_is_not_utf_8_is_a_wrong_call(box, command):
    [message] = box.run(*command, "Zo\udceb", status=2).stderr.splitlines()
    assert "'Zo\\xeb' must be printable" in message


def test_blackjack_prints_every_round_and_ends_with_the_total(box):
    output = play(box, "blackjack", "--option", "rounds=30", "--seed", 1, lines=["stand"] * 30)
    assert re.findall(r"^Round (\d+): ", output, re.M) == [str(number + 1) for number in range(30)]
    assert len(re.findall(r"^Dealer: [^?\n]+$", output, re.M)) == 30
    standing = re.search(r"You finished (?:[\d.]+ )?(\w+) after 30 rounds", output)[1]
    assert {"ahead": "you win", "behind": "you lose", "even": "a draw"}[standing] in output


def test_two_people_may_correct_answers_and_the_responder_has_no_hint(box):
    lines = ["012", "hint", "B", "012", "FFF", "1=FFF"]
    output = play(box, "bagels", "--against", "human:name=bob", lines=lines)
    assert "only you know" in output and "cannot both be true" in output
    assert output.count("Refused") == 1 and "ada wins" in output


def test_a_resignation_shows_the_other_fleet(box):
    ships = ["a1-e1", "a2-d2", "a3-c3", "a4-c4", "a5-b5"]
    output = play(box, "battleship", "--against", "easy", lines=[*ships, "resign"])
    assert output.split("easy's fleet")[-1].count("#") == 2 * 17


def test_first_games_that_start_at_once_share_the_key_of_their_name(box):
    clients = [box.start("play", "--as", "ada", stdin=subprocess.DEVNULL) for _ in range(4)]
    assert [client.wait() for client in clients] == [0] * 4
    assert "Your turn" in play(box)
