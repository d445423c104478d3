package arbiter.blackjack;

import arbiter.Card;
import arbiter.Fields;
import java.util.ArrayList;
import java.util.List;

/** A move is "hit", "stand", "double" or "split". */
public final class View {
  public static final String GAME = "blackjack";

  /** 0 is an infinite deck. */
  public final int decks;
  public final boolean hitsSoft17;
  /** From 1. */
  public final int round;
  /** In bets. */
  public final double winnings;
  public final Card upCard;
  /** Several after a split. */
  public final List<Hand> hands = new ArrayList<>();
  /** The one to play. */
  public final Hand hand;

  private View(Fields fields) {
    decks = fields.integer("decks");
    hitsSoft17 = fields.text("soft17").equals("hit");
    round = fields.integer("round");
    winnings = Double.parseDouble(fields.text("winnings"));
    upCard = new Card(fields.texts("dealer").get(0));
    for (String text : fields.texts("hands")) {
      hands.add(new Hand(text));
    }
    hand = hands.get(fields.integer("active"));
  }

  public static View parse(String text) {
    return new View(new Fields(text));
  }
}
