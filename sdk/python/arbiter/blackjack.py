"""Blackjack. A move is "hit", "stand", "double" or "split"."""
from arbiter.cards import Card
from arbiter.fields import Fields


class Hand:
    def __init__(self, text: str):
        self.cards = [Card(word) for word in text.split("+") if word != "double"]
        self.doubled = text.endswith("+double")
        hard = sum(card.value for card in self.cards)
        self.is_soft = hard <= 11 and any(card.rank == 1 for card in self.cards)
        self.total = hard + 10 if self.is_soft else hard


class View:
    game = "blackjack"

    def __init__(self, fields: Fields):
        self.decks = int(fields["decks"])  # 0 is an infinite deck
        self.hits_soft_17 = fields["soft17"] == "hit"
        self.round = int(fields["round"])  # from 1
        self.winnings = float(fields["winnings"])  # in bets
        self.up_card = Card(fields.texts("dealer")[0])
        self.hands = [Hand(text) for text in fields.texts("hands")]  # several after a split
        self.hand = self.hands[int(fields["active"])]  # the one to play

    @staticmethod
    def parse(text: str) -> "View":
        return View(Fields(text))
