"""`arbiter play` on a terminal of 80 by 24, which tmux provides."""
import re
import shlex
import subprocess

import pytest

from harness import BUILD, wait_until
from screens import see


class Terminal:
    def __init__(self, box):
        self.box = box

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", "tmux", *map(str, arguments)]
        environment = {**self.box.environment, "LC_ALL": "C.UTF-8"}
        return subprocess.run(command, cwd=self.box.path, env=environment, check=True,
                              capture_output=True, text=True).stdout

    def play(self, *arguments, locale="C.UTF-8"):
        """Runs the client, and then shows whether the terminal's settings are as they were."""
        client = shlex.join(["env", f"LC_ALL={locale}", str(BUILD / "bin/arbiter"), "play",
                             "--as", "ada", *arguments])
        script = f'was=$(stty -g); {client}; [ "$was" = "$(stty -g)" ] && echo restored; cat'
        self.tmux("new-session", "-d", "-x", 80, "-y", 24, "sh", "-c", script)

    def see(self, *texts, without=None):
        return see(self.tmux, *texts, without=without)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line + "\r")

    def click_at(self, x, y, times=1):
        self.press("-l", f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * times)

    def click(self, text, times=1):
        rows = self.see(text).splitlines()
        y = next(y for y, row in enumerate(rows) if text in row)
        self.click_at(rows[y].index(text), y, times)


@pytest.fixture
def terminal(box):
    opened = Terminal(box)
    yield opened
    opened.tmux("kill-server")


def test_reversi_is_played_with_mouse_and_keys_and_the_terminal_is_restored(terminal):
    terminal.play("--against", "human:name=bob")
    terminal.see("ada's turn")
    for outside in ((0, 0), (60, 15), (79, 10), (5, 19)):
        terminal.click_at(*outside)
    terminal.click("*")
    terminal.see("ada played d3 and flipped 1")
    terminal.press("Tab", "Right", "Right", "Enter")
    terminal.see("bob played e3")
    terminal.enter("f5")
    terminal.see("ada played f5")
    terminal.press("C-c")
    terminal.see("restored", "--resume 1")
    assert terminal.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}") == "00\n"


def test_the_board_follows_the_size_of_the_window(terminal):
    terminal.play()
    terminal.see("┼", "Your turn", "ada (Black): 2", "Level 1 of 9", "Won 0, lost 0", "Last ten")
    terminal.tmux("resize-window", "-x", 58, "-y", 16)
    terminal.see("· · ·")
    terminal.click("*")
    terminal.see("Level 1 played")
    terminal.tmux("resize-window", "-x", 80, "-y", 24)
    terminal.see("┼")


def test_cards_keep_their_suits_in_ascii(terminal):
    terminal.play("cribbage", "--seed", "1", locale="C")
    terminal.see("Your turn", "| AH|| 7D|| 7H||10H|| QC|| KC|", "> ada")


def test_the_resign_button_asks_first(terminal, box):
    terminal.play()
    terminal.click("Resign")
    terminal.click("[ No ]")
    terminal.enter("f5")
    terminal.see("Level 1 played")
    terminal.click("Resign")
    terminal.click("[ Yes ]")
    terminal.see("you lose")
    terminal.click("Play again")
    terminal.see("game 2", "Last ten: L")


def test_enter_plays_no_move_while_the_question_is_whether_to_resign(terminal):
    terminal.play()
    terminal.click("Resign")
    terminal.see("[ No ]")
    terminal.press("Tab")
    terminal.press("Enter")
    terminal.enter("f5")
    terminal.see("Level 1 played")
    terminal.enter("resign")
    terminal.see("you lose")
    assert [move["text"] for move in terminal.box.json("games", "show", 1)["moves"]][::2] == ["f5"]


def test_enter_plays_the_hinted_move_of_a_piece_that_has_two(terminal):
    terminal.play("checkers", "--against", "human:name=bob")
    for name in "ada", "bob", "ada", "bob":
        terminal.see(name + "'s turn")
        terminal.enter("hint")
        move = re.search(r"Hint: (\S+)", terminal.see("Hint: "))[1]
        terminal.press("Enter")
        terminal.see("played " + move)


def test_bagels_is_answered_with_the_mouse(terminal):
    terminal.play("bagels", "--role", "responder")
    terminal.click("[ FFF ]")
    terminal.see("found in 1 guess")


def test_the_second_half_of_a_double_click_does_nothing(terminal):
    terminal.play("--against", "human:name=bob")
    for number, move in enumerate("f5 f6 d3".split()):
        terminal.see(("ada", "bob")[number % 2] + "'s turn")
        terminal.enter(move)
    terminal.see("played d3")
    terminal.click("Undo", times=2)
    terminal.enter("e6")
    terminal.see("ada played e6")


def test_a_curtain_falls_between_two_people_with_secrets(terminal):
    terminal.play("bagels", "--role", "both", "--against", "human:name=bob")
    terminal.see("ada's turn")
    terminal.enter("012")
    terminal.see("Hand the keyboard to bob", without="012")
    terminal.press("Enter")
    terminal.see("bob's turn")


def test_a_continued_game_with_secrets_begins_behind_the_curtain(terminal, box):
    box.run("play", "battleship", "--as", "ada", "--against", "human:name=bob", typed="a1-e1\n")
    terminal.play("--resume")
    terminal.see("Hand the keyboard to ada", without="Your fleet")
    terminal.enter("exit")
    terminal.see("restored")


def test_a_mistake_is_tried_again_from_the_review(terminal):
    terminal.play("--against", "human:name=bob")
    for number, move in enumerate("f5 f6 d3 f4 g7".split()):
        terminal.see(("ada", "bob")[number % 2] + "'s turn")
        terminal.enter(move)
    terminal.see("played g7")
    terminal.enter("resign")
    terminal.click("Review")
    # Mistakes are listed as they are found, but one is on the board only when all are known.
    terminal.see("Enter tries this position again", "Move 5: ada's g7 cost")
    terminal.press("Enter")
    terminal.see("game 2", "bob played f4")


def test_a_settled_round_of_blackjack_stays_until_the_player_goes_on(terminal):
    terminal.play("blackjack", "--seed", "1")
    terminal.click("[ Stand ]")
    terminal.see("[ Go on ]", "Round 1: ")
    terminal.enter("hit")
    terminal.see("Round 2 of 10: hit, stand, double", without="Round 1: ")


def test_a_pause_says_that_the_clock_runs(terminal):
    terminal.play("blackjack", "--seed", "1", "--clock", "10m")
    terminal.click("[ Stand ]")
    terminal.see("Your clock is running.")


def test_battleship_previews_a_ship_and_says_what_is_wrong_with_a_square(terminal):
    terminal.play("battleship")
    rows = terminal.see("Place your carrier").splitlines()
    bottom = next(y for y, row in enumerate(rows) if row.lstrip().startswith("10"))
    terminal.click_at(rows[bottom].rindex("·"), bottom)
    terminal.see("does not fit across or down from j10")
    terminal.press("Tab")
    wait_until(lambda: terminal.see("□").count("□") == 5)


def test_checkers_is_played_by_picking_a_piece_and_its_landings(terminal):
    def click_square(number, right=0):
        """On the board, where the number stands before a piece or a space."""
        rows = terminal.see("Checkers").splitlines()
        y, found = next((y, found) for y, row in enumerate(rows[:19])
                        if (found := re.search(rf"(?<!\d){number}(?!\d)", row[:43])) and y > 0)
        terminal.click_at(found.start() + right, y)

    terminal.play("checkers", "--against", "human:name=bob")
    terminal.see("such as 9-13")
    click_square(10)
    terminal.see("Where to? [ 10-14 ] [ 10-15 ]")
    click_square(15)
    terminal.see("played 10-15")
    for move in "23-18", "12-16", "21-17", "9-14", "17x10":
        terminal.enter(move)
        terminal.see("played " + move)
    terminal.see("such as 7x14x23")  # by when the board has turned
    click_square(7)
    terminal.see("Where to? [ 7x14x23 ]")
    terminal.press("Enter")
    terminal.see("such as 26x19x10")
    click_square(26, right=1)  # 7 was just here, and the same spot would be a double click
    terminal.see("Where to?")
    click_square(12)
    terminal.see("played 26x19x12")


def test_any_cell_of_a_column_drops_a_disc_in_connect_four(terminal):
    terminal.play("connect-four", "--against", "human:name=bob")
    rows = terminal.see("Drop a disc").splitlines()
    y = next(y for y, row in enumerate(rows) if re.search(r"1 +2 +3 +4", row))
    terminal.click_at(rows[y].index("5"), y + 2)
    terminal.see("into column 5")
