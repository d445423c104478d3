"""Cribbage. A move is a card, to discard or to lay."""
from arbiter.cards import Card
from arbiter.fields import Fields


class View:
    game = "cribbage"

    def __init__(self, fields: Fields):
        def cards(key: str) -> list[Card]:
            return [Card(text) for text in fields.texts(key)]

        self.seat = int(fields["seat"])
        self.dealer = int(fields["dealer"])  # who owns the crib
        self.scores = [int(fields["score0"]), int(fields["score1"])]
        self.hand = cards("hand")  # what the bot still holds
        self.discards = cards("discards")  # what the bot gave to the crib
        self.starter = Card(fields["starter"]) if fields["starter"] else None
        self.played = [cards("played0"), cards("played1")]  # by each seat, in this deal
        self.pile = cards("pile")  # laid since the count was last at 0
        self.count = sum(card.value for card in self.pile)
        self.said_go = int(fields["go"]) if fields["go"] else None  # a seat, on this pile

    @staticmethod
    def parse(text: str) -> "View":
        return View(Fields(text))

    def is_discarding(self) -> bool:
        return self.starter is None

    def legal_cards(self) -> list[Card]:
        return [card for card in self.hand if self.count + card.value <= 31]

    def points_for(self, card: Card) -> int:
        """What laying a card would score, apart from a point for the go or the last card."""
        ranks = [laid.rank for laid in [*self.pile, card]]
        tops = [ranks[-length:] for length in range(1, len(ranks) + 1)]
        alike = max(len(top) for top in tops if len(set(top)) == 1)
        run = max(len(top) for top in tops if len(set(top)) == len(top) == max(top) - min(top) + 1)
        reaches = self.count + card.value in (15, 31)
        return (2 if reaches else 0) + alike * (alike - 1) + (run if run >= 3 else 0)
