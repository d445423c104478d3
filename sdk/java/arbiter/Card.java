package arbiter;

import java.util.ArrayList;
import java.util.List;

/** One of the 52 playing cards. */
public final class Card {
  private static final String RANKS = "A23456789TJQK";

  /** From 1, an ace, to 13, a king. */
  public final int rank;
  /** C, D, H or S. */
  public final char suit;
  /** An ace is 1, and a picture 10. */
  public final int value;

  /** From a text such as "TH". */
  public Card(String text) {
    rank = RANKS.indexOf(text.charAt(0)) + 1;
    suit = text.charAt(1);
    value = Math.min(rank, 10);
  }

  public static List<Card> listOf(List<String> texts) {
    List<Card> cards = new ArrayList<>();
    for (String text : texts) {
      cards.add(new Card(text));
    }
    return cards;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Card card && card.rank == rank && card.suit == suit;
  }

  @Override
  public int hashCode() {
    return rank << 8 | suit;
  }

  @Override
  public String toString() {
    return "" + RANKS.charAt(rank - 1) + suit;
  }
}
