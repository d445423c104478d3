import arbiter.Arbiter;
import arbiter.Card;
import arbiter.Turn;
import arbiter.cribbage.View;

class Bot {
  // Discards any card, and lays the one that scores the most at once.
  Card choose(View view, Turn turn) {
    Card best = turn.random().pick(view.legalCards());
    for (Card card : view.legalCards()) {
      if (!view.isDiscarding() && view.pointsFor(card) > view.pointsFor(best)) {
        best = card;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
