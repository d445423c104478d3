package arbiter.reversi;

import arbiter.Bitboards;
import java.util.List;

/** There is one object for each square, so == compares them. */
public final class Square {
  public static final long CORNERS = 0x8100000000000081L;
  /** Diagonally next to a corner. */
  public static final long X_SQUARES = 0x0042000000004200L;

  private static final Square[] ALL = new Square[64];

  static {
    for (int index = 0; index < ALL.length; index++) {
      ALL[index] = new Square(index);
    }
  }

  /** 0 is a1, 7 is h1 and 63 is h8. */
  public final int index;
  public final int column;
  public final int row;
  public final long bit;

  private Square(int index) {
    this.index = index;
    column = index % 8;
    row = index / 8;
    bit = 1L << index;
  }

  public static Square at(int column, int row) {
    if (column < 0 || column > 7 || row < 0 || row > 7) {
      throw new IllegalArgumentException(
          "there is no square in column " + column + " and row " + row);
    }
    return ALL[row * 8 + column];
  }

  public static Square parse(String text) {
    return at(Character.toLowerCase(text.charAt(0)) - 'a', Integer.parseInt(text.substring(1)) - 1);
  }

  /** The squares of a bitboard, from a1 to h8. */
  public static List<Square> listOf(long bits) {
    return Bitboards.members(bits, ALL);
  }

  @Override
  public String toString() {
    return "" + (char) ('a' + column) + (row + 1);
  }
}
