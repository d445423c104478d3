package arbiter.cribbage;

import arbiter.Card;
import arbiter.Fields;
import java.util.ArrayList;
import java.util.List;

/** A move is a card, to discard or to lay. */
public final class View {
  public static final String GAME = "cribbage";

  public final int seat;
  /** The seat that owns the crib. */
  public final int dealer;
  public final List<Integer> scores;
  /** What the bot still holds. */
  public final List<Card> hand;
  /** What the bot gave to the crib. */
  public final List<Card> discards;
  /** Null until the crib is full. */
  public final Card starter;
  /** By each seat, in this deal. */
  public final List<List<Card>> played;
  /** The cards laid since the count was last at 0. */
  public final List<Card> pile;
  public final int count;
  /** The seat that has said go on this pile, or -1. */
  public final int saidGo;

  private View(Fields fields) {
    seat = fields.integer("seat");
    dealer = fields.integer("dealer");
    scores = List.of(fields.integer("score0"), fields.integer("score1"));
    hand = Card.listOf(fields.texts("hand"));
    discards = Card.listOf(fields.texts("discards"));
    starter = fields.text("starter").isEmpty() ? null : new Card(fields.text("starter"));
    played = List.of(Card.listOf(fields.texts("played0")), Card.listOf(fields.texts("played1")));
    pile = Card.listOf(fields.texts("pile"));
    saidGo = fields.text("go").isEmpty() ? -1 : fields.integer("go");
    int sum = 0;
    for (Card card : pile) {
      sum += card.value;
    }
    count = sum;
  }

  public static View parse(String text) {
    return new View(new Fields(text));
  }

  public boolean isDiscarding() {
    return starter == null;
  }

  public List<Card> legalCards() {
    List<Card> cards = new ArrayList<>();
    for (Card card : hand) {
      if (count + card.value <= 31) {
        cards.add(card);
      }
    }
    return cards;
  }

  /** What laying a card would score, apart from a point for the go or the last card. */
  public int pointsFor(Card card) {
    int alike = 1;
    int run = 0;
    int ranks = 1 << card.rank;
    for (int length = 2; length <= pile.size() + 1; length++) {
      ranks |= 1 << pile.get(pile.size() + 1 - length).rank;
      alike = Integer.bitCount(ranks) == 1 ? length : alike;
      boolean isRun = ranks / Integer.lowestOneBit(ranks) == (1 << length) - 1;
      run = isRun && length >= 3 ? length : run;
    }
    int reached = count + card.value;
    return (reached == 15 || reached == 31 ? 2 : 0) + alike * (alike - 1) + run;
  }
}
