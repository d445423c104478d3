"""What a bot's class is told before each game."""
from arbiter.referee import Forfeit


def _refusal(problem: str) -> Forfeit:
    return Forfeit("refused its options: " + problem)


class Options:
    """Reads key=value options as typed values, and notices the keys that nobody asked for."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self._known: set[str] = set()

    def text(self, key: str, default: str = "") -> str:
        self._known.add(key)
        return self.values.get(key, default)

    def integer(self, key: str, default: int, least: int, most: int) -> int:
        given = self.text(key, str(default))
        if given.removeprefix("-").isdecimal() and least <= int(given) <= most:
            return int(given)
        raise _refusal(f"option {key} must be a whole number from {least} to {most}, not {given!r}")

    def real(self, key: str, default: float, least: float, most: float) -> float:
        given = self.text(key, str(default))
        try:
            if least <= float(given) <= most:
                return float(given)
        except ValueError:
            pass
        raise _refusal(f"option {key} must be a number from {least} to {most}, not {given!r}")

    def choice(self, key: str, *choices: str) -> str:
        """One of the lower-case choices, of which the first is the default."""
        given = self.text(key, choices[0]).lower()
        if given in choices:
            return given
        raise _refusal(f"option {key} must be one of {', '.join(choices)}, not {given!r}")

    def refuse_unknown(self) -> None:
        for key in self.values:
            if key not in self._known:
                hint = "try " + ", ".join(sorted(self._known)) if self._known else "there are none"
                raise _refusal(f"unknown option {key!r}; {hint}")


class Setup:
    def __init__(self, game: str, seat: int):
        self.game = game
        self.seat = seat  # from 0
        self.game_options: dict[str, str] = {}
        self.options = Options()  # the player's own
