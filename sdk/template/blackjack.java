import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.blackjack.View;

class Bot {
  // Doubles on 11, and risks going bust only against a strong up card.
  String choose(View view, Turn turn) {
    if (view.hand.total == 11 && turn.legalMoves().contains("double")) {
      return "double";
    }
    boolean dealerIsWeak = view.upCard.value >= 2 && view.upCard.value <= 6;
    return view.hand.total < (dealerIsWeak ? 12 : 17) ? "hit" : "stand";
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
