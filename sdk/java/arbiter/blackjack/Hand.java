package arbiter.blackjack;

import arbiter.Card;
import java.util.Arrays;
import java.util.List;

/** One of the player's hands. */
public final class Hand {
  public final List<Card> cards;
  public final boolean doubled;
  /** Whether an ace counts 11 in the total. */
  public final boolean isSoft;
  public final int total;

  Hand(String text) {
    doubled = text.endsWith("+double");
    cards = Card.listOf(Arrays.asList(text.replace("+double", "").split("\\+")));
    int hard = 0;
    for (Card card : cards) {
      hard += card.value;
    }
    isSoft = hard <= 11 && text.contains("A");
    total = isSoft ? hard + 10 : hard;
  }
}
