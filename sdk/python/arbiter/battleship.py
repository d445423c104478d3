"""Battleship. A ship is its text, such as "a1-e1"."""
from arbiter.bitboards import Place
from arbiter.fields import Fields

SHIP_LENGTHS = [5, 4, 3, 3, 2]  # in the order in which they are placed


class Square(Place):
    """0 is a1, 9 is j1 and 99 is j10."""

    @staticmethod
    def parse(text: str) -> "Square":
        return Square((int(text[1:]) - 1) * 10 + "abcdefghij".index(text[0].lower()))

    @property
    def column(self) -> int:
        return self % 10

    @property
    def row(self) -> int:
        return self // 10

    def __repr__(self) -> str:
        return "abcdefghij"[self.column] + str(self.row + 1)


def squares_of(ship: str) -> list[Square]:
    bow, stern = map(Square.parse, ship.split("-"))
    return [Square(index) for index in range(bow, stern + 1, 1 if bow.row == stern.row else 10)]


class Sea:
    """What everybody knows of one seat's waters. `hits` are on ships that are still afloat."""

    def __init__(self, chart: str, sunk: list[str]):
        self.untried, self.misses, self.hits = (
            [Square(index) for index, found in enumerate(chart) if found == mark] for mark in "-ox")
        self.sunk = sunk

    def afloat(self) -> list[int]:
        """The lengths of the ships that are not sunk, longest first."""
        lengths = SHIP_LENGTHS.copy()
        for ship in self.sunk:
            lengths.remove(len(squares_of(ship)))
        return lengths


class View:
    game = "battleship"
    places = [Square(index) for index in range(100)]

    def __init__(self, fields: Fields):
        self.seat = int(fields["seat"])
        self.fleet = fields.texts("fleet")  # the bot's own, as far as it is placed
        self.seas = [Sea(fields[f"sea{seat}"], fields.texts(f"sunk{seat}")) for seat in (0, 1)]
        self.target = self.seas[1 - self.seat]  # the sea that the bot shoots at

    @staticmethod
    def parse(text: str) -> "View":
        return View(Fields(text))

    def length_to_place(self) -> int:
        """The length of the next ship, or 0 when it is time to shoot."""
        return SHIP_LENGTHS[len(self.fleet)] if len(self.fleet) < len(SHIP_LENGTHS) else 0
