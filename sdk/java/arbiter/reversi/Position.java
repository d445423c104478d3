package arbiter.reversi;

import arbiter.Bitboards;
import java.util.List;

/** The discs as the player to move sees them, with a bit for each square. It never changes. */
public final class Position {
  public static final String GAME = "reversi";

  // Only a vertical line of discs can pass through files a and h.
  private static final long INNER_FILES = 0x7e7e7e7e7e7e7e7eL;
  private static final int[] STEPS = {1, -1, 7, -7, 8, -8, 9, -9};

  public final long mine;
  public final long theirs;

  public Position(long mine, long theirs) {
    this.mine = mine;
    this.theirs = theirs;
  }

  public static Position start() {
    return new Position(0x0000000810000000L, 0x0000001008000000L);
  }

  public static Position parse(String text) {
    Position black = new Position(Bitboards.marks(text, 'X'), Bitboards.marks(text, 'O'));
    return text.charAt(65) == 'X' ? black : black.pass();
  }

  private static long shift(long bits, int step) {
    return step > 0 ? bits << step : bits >>> -step;
  }

  /** The unbroken lines of their discs that start one step from a square of `from`. */
  private long lines(long from, int step) {
    long discs = Math.abs(step) == 8 ? theirs : theirs & INNER_FILES;
    long found = 0;
    for (long edge = shift(from, step) & discs; edge != 0; edge = shift(edge, step) & discs) {
      found |= edge;
    }
    return found;
  }

  public long empties() {
    return ~(mine | theirs);
  }

  /** The legal moves as a bitboard, which is quicker to count than to list. */
  public long legalBits() {
    long ends = 0;
    for (int step : STEPS) {
      ends |= shift(lines(mine, step), step);
    }
    return ends & empties();
  }

  public List<Square> legalMoves() {
    return Square.listOf(legalBits());
  }

  /** The discs that a move on an empty square turns over. */
  public long flips(Square move) {
    long flipped = 0;
    for (int step : STEPS) {
      long line = lines(move.bit, step);
      flipped |= (shift(line, step) & mine) != 0 ? line : 0;
    }
    return flipped;
  }

  /** After a legal move, as the opponent sees it. */
  public Position play(Square move) {
    long flipped = flips(move);
    return new Position(theirs ^ flipped, mine | flipped | move.bit);
  }

  public Position pass() {
    return new Position(theirs, mine);
  }

  public boolean mustPass() {
    return legalBits() == 0 && pass().legalBits() != 0;
  }

  public boolean isOver() {
    return legalBits() == 0 && pass().legalBits() == 0;
  }

  public int discLead() {
    return Long.bitCount(mine) - Long.bitCount(theirs);
  }

  /** The lead at the end of a game, where the empty squares go to the winner. */
  public int finalLead() {
    return discLead() + Integer.signum(discLead()) * Long.bitCount(empties());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position position && position.mine == mine && position.theirs == theirs;
  }

  @Override
  public int hashCode() {
    return Bitboards.hash(mine, theirs);
  }
}
