package arbiter.connectfour;

import arbiter.Bitboards;
import arbiter.Fields;
import java.util.ArrayList;
import java.util.List;

/**
 * The discs as the player to move sees them. It never changes. A move is a column from 1 to 7. A
 * bitboard has seven bits for each column: its six cells from the bottom up, and a spare one.
 */
public final class Position {
  public static final String GAME = "connect-four";
  public static final long ALL_CELLS = 0x40810204081L * 0x3f;

  private static final int[] DIRECTIONS = {1, 6, 7, 8};

  public final long mine;
  public final long theirs;

  public Position(long mine, long theirs) {
    this.mine = mine;
    this.theirs = theirs;
  }

  /** The bit of a cell. Columns count from 1 at the left, and rows from 1 at the bottom. */
  public static long cell(int column, int row) {
    return 1L << 7 * (column - 1) + row - 1;
  }

  public static Position parse(String text) {
    Fields fields = new Fields(text);
    String board = fields.text("board");
    char mover = fields.text("mover").charAt(0);
    long mine = 0;
    long taken = 0;
    for (int at = 0; at < board.length(); at++) {
      long cell = cell(at % 7 + 1, 6 - at / 7);
      mine |= board.charAt(at) == mover ? cell : 0;
      taken |= board.charAt(at) == '-' ? 0 : cell;
    }
    return new Position(mine, taken & ~mine);
  }

  /** The columns that are not full. */
  public List<Integer> legalMoves() {
    List<Integer> columns = new ArrayList<>();
    for (int column = 1; column <= 7; column++) {
      if (((mine | theirs) & cell(column, 6)) == 0) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** After a legal move, as the opponent sees it. */
  public Position play(int column) {
    long bottom = cell(column, 1);
    return new Position(theirs, mine | (mine | theirs) + bottom & bottom * 0x3f);
  }

  public Position swapped() {
    return new Position(theirs, mine);
  }

  public List<Integer> winningMoves() {
    List<Integer> columns = new ArrayList<>();
    for (int column : legalMoves()) {
      if (play(column).isLost()) {
        columns.add(column);
      }
    }
    return columns;
  }

  public boolean isLost() {
    for (int step : DIRECTIONS) {
      long pairs = theirs & theirs >>> step;
      if ((pairs & pairs >>> 2 * step) != 0) {
        return true;
      }
    }
    return false;
  }

  public boolean isOver() {
    return isLost() || (mine | theirs) == ALL_CELLS;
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
