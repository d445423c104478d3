import arbiter
from arbiter.cards import Card
from arbiter.cribbage import View


def choose(view: View, turn: arbiter.Turn) -> Card:
    """Discards any card, and lays the one that scores the most at once."""
    cards = view.legal_cards()
    any_card = turn.random.pick(cards)
    return any_card if view.is_discarding() else max(any_card, *cards, key=view.points_for)


if __name__ == "__main__":
    arbiter.play(choose)
