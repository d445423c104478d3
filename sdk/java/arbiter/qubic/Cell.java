package arbiter.qubic;

import arbiter.Bitboards;
import java.util.List;

/** There is one object for each cell, so == compares them. */
public final class Cell {
  private static final Cell[] ALL = new Cell[64];

  static {
    for (int index = 0; index < ALL.length; index++) {
      ALL[index] = new Cell(index);
    }
  }

  /** 16 times its layer, and 4 times its row, and its column, each from 0. */
  public final int index;

  private Cell(int index) {
    this.index = index;
  }

  public static List<Cell> listOf(long bits) {
    return Bitboards.members(bits, ALL);
  }

  @Override
  public String toString() {
    return "" + (index / 16 + 1) + (char) ('a' + index % 4) + (index / 4 % 4 + 1);
  }
}
