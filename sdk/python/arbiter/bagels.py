"""Bagels. A code is its text, such as "012", and so is an answer, such as "PF"."""
from arbiter.fields import Fields
from arbiter.rng import Random

_DIGITS = "0123456789"
ALL_CODES = [a + b + c for a in _DIGITS for b in _DIGITS for c in _DIGITS if a != b != c != a]


def answer_to(guess: str, secret: str) -> str:
    fermis = sum(one == other for one, other in zip(guess, secret))
    picos = sum(digit in secret for digit in guess) - fermis
    return "P" * picos + "F" * fermis or "B"


class Clue:
    def __init__(self, text: str):
        self.guess, self.answer = text.split(":")

    def fits(self, secret: str) -> bool:
        return answer_to(self.guess, secret) == self.answer


class View:
    """Answer `guess` if it is set, and otherwise make a guess."""

    game = "bagels"

    def __init__(self, fields: Fields):
        self.round = int(fields["round"])  # seat 0 guesses in round 1, and seat 1 in round 2
        self.clues = [Clue(text) for text in fields.texts("clues")]  # of this round
        self.guess = fields["guess"] or None
        self.earlier = [Clue(text) for text in fields.texts("earlier")]  # of round 1, in round 2

    @staticmethod
    def parse(text: str) -> "View":
        return View(Fields(text))

    def candidates(self) -> list[str]:
        """The secrets for which all of this round's clues are true."""
        return [code for code in ALL_CODES if all(clue.fits(code) for clue in self.clues)]

    def secret(self, seed: int) -> str:
        """An honest secret: the same on every turn, and known only to the seat that has `seed`."""
        codes = ALL_CODES.copy()
        Random(seed, (1 << 64) - 1).shuffle(codes)
        return next(code for code in codes if all(clue.fits(code) for clue in self.clues))
