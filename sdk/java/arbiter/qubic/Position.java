package arbiter.qubic;

import arbiter.Bitboards;
import arbiter.Fields;
import java.util.ArrayList;
import java.util.List;

/** The marks as the player to move sees them, with a bit for each cell. It never changes. */
public final class Position {
  public static final String GAME = "qubic";
  /** The 76 lines, as bitboards. */
  public static final List<Long> LINES = lines();

  public final long mine;
  public final long theirs;

  public Position(long mine, long theirs) {
    this.mine = mine;
    this.theirs = theirs;
  }

  // Along a line each coordinate stays at one of its four values, rises or falls.
  private static List<Long> lines() {
    int[][] courses = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {0, 1}, {3, -1}};
    List<Long> lines = new ArrayList<>();
    for (int[] layer : courses) {
      for (int[] row : courses) {
        for (int[] column : courses) {
          int step = 16 * layer[1] + 4 * row[1] + column[1];
          long first = 1L << 16 * layer[0] + 4 * row[0] + column[0];
          if (step > 0) {
            lines.add(first | first << step | first << 2 * step | first << 3 * step);
          }
        }
      }
    }
    return List.copyOf(lines);
  }

  public static Position parse(String text) {
    Fields fields = new Fields(text);
    String board = fields.text("board");
    Position ofX = new Position(Bitboards.marks(board, 'X'), Bitboards.marks(board, 'O'));
    return fields.text("mover").equals("X") ? ofX : ofX.swapped();
  }

  public List<Cell> empties() {
    return Cell.listOf(~(mine | theirs));
  }

  /** After a move on an empty cell, as the opponent sees it. */
  public Position play(Cell move) {
    return new Position(theirs, mine | 1L << move.index);
  }

  public Position swapped() {
    return new Position(theirs, mine);
  }

  /** The cells on which the player to move would complete a line. */
  public List<Cell> winningMoves() {
    long found = 0;
    for (long line : LINES) {
      found |= Long.bitCount(line & ~mine) == 1 ? line & ~mine : 0;
    }
    return Cell.listOf(found & ~theirs);
  }

  public boolean isLost() {
    for (long line : LINES) {
      if ((line & theirs) == line) {
        return true;
      }
    }
    return false;
  }

  public boolean isOver() {
    return isLost() || (mine | theirs) == -1;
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
