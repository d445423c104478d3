import arbiter
from arbiter.blackjack import View


def choose(view: View, turn: arbiter.Turn) -> str:
    """Doubles on 11, and risks going bust only against a strong up card."""
    if view.hand.total == 11 and "double" in turn.legal_moves:
        return "double"
    dealer_is_weak = 2 <= view.up_card.value <= 6
    return "hit" if view.hand.total < (12 if dealer_is_weak else 17) else "stand"


if __name__ == "__main__":
    arbiter.play(choose)
