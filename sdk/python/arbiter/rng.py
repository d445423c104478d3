"""The generator of the C++ and Java SDKs, so that a seed means the same game in every language."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import MutableSequence, Sequence, TypeVar
    Item = TypeVar("Item")

_WORD = (1 << 64) - 1
_GOLDEN = 0x9e3779b97f4a7c15


def _mix(z: int) -> int:
    z &= _WORD
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9 & _WORD
    z = (z ^ z >> 27) * 0x94d049bb133111eb & _WORD
    return z ^ z >> 31


class Random:
    """xoshiro256**. Each `stream` of one seed is a sequence of its own."""

    def __init__(self, seed: int, stream: int = 0):
        seed = _mix(seed + _GOLDEN) ^ stream
        # The four words of its state, as a library of rules takes them.
        self.key = (_mix(seed + _GOLDEN), _mix(seed + 2 * _GOLDEN),
                    _mix(seed + 3 * _GOLDEN), _mix(seed + 4 * _GOLDEN))

    def bits(self) -> int:
        """64 random bits."""
        a, b, c, d = self.key
        c ^= a
        d ^= b
        self.key = (a ^ d, b ^ c, c ^ b << 17 & _WORD, d << 45 & _WORD | d >> 19)
        b = b * 5 & _WORD
        return (b << 7 | b >> 57) * 9 & _WORD

    def below(self, count: int) -> int:
        """From 0 to count - 1."""
        return self.bits() % count

    def pick(self, items: "Sequence[Item]") -> "Item":
        return items[self.bits() % len(items)]

    def shuffle(self, items: "MutableSequence[Item]") -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
