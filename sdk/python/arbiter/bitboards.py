"""What the games with 64 places share. A bitboard is an int with a bit for each place."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar
    Kind = TypeVar("Kind")

EVERYWHERE = (1 << 64) - 1


class Place(int):
    """A number that can index a list, and that prints as the name of its move."""

    def __bool__(self) -> bool:
        return True  # so that `if move:` holds for the first place too

    @property
    def bit(self) -> int:
        return 1 << self


def members(bits: int, places: "list[Kind]") -> "list[Kind]":
    found = []
    while bits:
        lowest = bits & -bits
        found.append(places[lowest.bit_length() - 1])
        bits ^= lowest
    return found


def marks(board: str, mark: str) -> int:
    """The places that have an X, or those that have an O, in a text of X, O and -."""
    return int(board[::-1].encode().translate(_ONES[mark]), 2)


_ONES = {"X": bytes.maketrans(b"XO-", b"100"), "O": bytes.maketrans(b"XO-", b"010")}
