"""Playing cards."""


class Card(str):
    """A card as it is written, such as "TH"."""

    @property
    def rank(self) -> int:
        """From 1, an ace, to 13, a king."""
        return "A23456789TJQK".index(self[0]) + 1

    @property
    def suit(self) -> str:
        """C, D, H or S."""
        return self[1]

    @property
    def value(self) -> int:
        """An ace is 1, and a picture 10."""
        return min(self.rank, 10)
