"""Tools for the tests of players that misbehave."""
import json
import os
from contextlib import suppress
from pathlib import Path

from harness import BUILD

FAULTY = BUILD / "tests" / "faulty_plugins"


def faulty(name, target=None, folder=FAULTY):
    """The player that tests/faulty_plugins/NAME.cpp makes."""
    return f"{folder / name}.so" + ("" if target is None else f":target={target}")


def read_games(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def play(box, first, second="random", *flags, games=1, openings="none"):
    """The records of a match. In a single game the first player is Black."""
    box.run("match", first, second, "--games", games, "--openings", openings, "--seed", 1,
            "--out", "games.jsonl", *flags)
    return read_games(box.path / "games.jsonl")


def forfeit(game):
    """How and why Black lost by a fault."""
    result = game["result"]
    assert result["loser"] == 0, result
    return result["ending"], result["reason"]


def log_of(game):
    """What Black printed."""
    return game["seats"][0].get("log", "")


def is_finished(game):
    return game["result"]["ending"] == "ENDING_FINISHED"


def status_of(pid):
    """The letter that `ps` shows and the parent, or None for a process that has ended."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[:2]
    except (OSError, IndexError):
        return None
    return None if state == "Z" else (state, int(parent))


def state_of(pid):
    return (status_of(pid) or [None])[0]


def descendants(pid):
    statuses = {int(name): status_of(name) for name in os.listdir("/proc") if name.isdigit()}
    family = [pid]
    for member in family:
        family += [child for child, status in statuses.items() if status and status[1] == member]
    return family[1:]


def send(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def shell_player(box, on_go, before=""):
    """A program in the folder bot/ that runs the shell command, and plays the first legal move."""
    (box.path / "bot").mkdir(exist_ok=True)
    (box.path / "bot/play.sh").write_text(f"""{before}
        while read -r command first rest; do case $command in
            hello) echo '@plays *' ;;
            start) echo '@ready' ;;
            legal) move=$first ;;
            go) {on_go}
                echo "@move $move" ;;
        esac; done""")
    return "program:cmd=sh play.sh,dir=bot"


def held_player(box, starts):
    """A player, and its flags, that stops at its nth start for as long as the file `hold` is there.

    It plays the first legal move, or the last if its option x is over 4.
    """
    (box.path / "hold").touch()
    (box.path / "bot").mkdir()
    (box.path / "bot/play.sh").write_text(f"""x=0
        while read -r command first rest; do case $command in
            hello) echo '@plays *' ;;
            option) x=${{first#x=}} ;;
            start) echo >> '{box.path}/starts'
                while [ -e '{box.path}/hold' ] && [ $(wc -l < '{box.path}/starts') -ge {starts} ]
                do sleep 0.05; done
                echo '@ready' ;;
            legal) move=$first
                if [ $x -gt 4 ]; then for move in $first $rest; do :; done; fi ;;
            go) echo "@move $move" ;;
        esac; done""")
    return "program:cmd=sh play.sh,dir=bot", "--trusted", "--startup-time", "10m"
