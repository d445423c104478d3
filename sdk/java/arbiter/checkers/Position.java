package arbiter.checkers;

import arbiter.Bitboards;
import arbiter.Fields;
import java.util.ArrayList;
import java.util.List;

/** The pieces as the player to move sees them. It never changes. Square n has the bit 1L << n. */
public final class Position {
  public static final String GAME = "checkers";
  public static final int QUIET_LIMIT = 80;

  // For each direction, the next square from each, or 0. Black's men take the last two directions.
  private static final int[][] STEPS = new int[4][33];

  static {
    for (int direction = 0; direction < 4; direction++) {
      for (int index = 0; index < 32; index++) {
        int row = index / 4 + direction / 2 * 2 - 1;
        int column = index % 4 * 2 - index / 4 % 2 + direction % 2 * 2;
        boolean isOnBoard = row >= 0 && row < 8 && column >= 0 && column < 8;
        STEPS[direction][index + 1] = isOnBoard ? 4 * row + column / 2 + 1 : 0;
      }
    }
  }

  public final long mine;
  public final long theirs;
  /** Of both sides. */
  public final long kings;
  public final boolean blackMoves;
  /** Plies since a man moved or a piece was taken. */
  public final int quiet;

  public Position(long mine, long theirs, long kings, boolean blackMoves, int quiet) {
    this.mine = mine;
    this.theirs = theirs;
    this.kings = kings;
    this.blackMoves = blackMoves;
    this.quiet = quiet;
  }

  public static Position parse(String text) {
    Fields fields = new Fields(text);
    String board = fields.text("board");
    Position ofBlack = new Position(squaresWith(board, "bB"), squaresWith(board, "wW"),
        squaresWith(board, "BW"), true, fields.integer("quiet"));
    return fields.text("mover").equals("b") ? ofBlack : ofBlack.swapped();
  }

  private static long squaresWith(String board, String letters) {
    long squares = 0;
    for (int square = 1; square <= 32; square++) {
      squares |= letters.indexOf(board.charAt(square - 1)) < 0 ? 0 : 1L << square;
    }
    return squares;
  }

  private static boolean has(long squares, int square) {
    return (squares >>> square & 1) != 0;
  }

  /** In the order of their squares' numbers. It does not heed the draw rule: see isOver. */
  public List<Move> legalMoves() {
    List<Move> captures = new ArrayList<>();
    List<Move> steps = new ArrayList<>();
    for (long rest = mine; rest != 0; rest &= rest - 1) {
      Move start = new Move(List.of(Long.numberOfTrailingZeros(rest)), 0);
      addCaptures(start, captures);
      for (int direction = 0; direction < 4 && captures.isEmpty(); direction++) {
        int landing = STEPS[direction][start.from()];
        if (mayGo(start, direction) && isFree(start, landing)) {
          steps.add(start.then(landing, 0));
        }
      }
    }
    return captures.isEmpty() ? steps : captures;
  }

  private boolean mayGo(Move move, int direction) {
    return direction >= 2 == blackMoves || has(kings, move.from());
  }

  private boolean isFree(Move move, int square) {
    return square != 0 && (square == move.from() || !has(mine | theirs, square));
  }

  private void addCaptures(Move begun, List<Move> found) {
    int count = found.size();
    for (int direction = 0; direction < 4; direction++) {
      int jumped = STEPS[direction][begun.to()];
      int landing = STEPS[direction][jumped];
      if (mayGo(begun, direction) && has(theirs & ~begun.captured, jumped)
          && isFree(begun, landing)) {
        addCaptures(begun.then(landing, 1L << jumped), found);
      }
    }
    if (begun.captured != 0 && found.size() == count) {
      found.add(begun);
    }
  }

  /** After a legal move, as the opponent sees it. */
  public Position play(Move move) {
    long left = ~(1L << move.from() | move.captured);
    long landing = 1L << move.to();
    boolean wasKing = has(kings, move.from());
    boolean isKing = wasKing || move.to() <= 4 || move.to() >= 29;
    return new Position(theirs & left, mine & left | landing, kings & left | (isKing ? landing : 0),
        !blackMoves, wasKing && move.captured == 0 ? quiet + 1 : 0);
  }

  public Position swapped() {
    return new Position(theirs, mine, kings, !blackMoves, quiet);
  }

  public boolean isLost() {
    return legalMoves().isEmpty();
  }

  public boolean isOver() {
    return quiet >= QUIET_LIMIT || isLost();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position position && position.mine == mine && position.theirs == theirs
        && position.kings == kings && position.blackMoves == blackMoves && position.quiet == quiet;
  }

  @Override
  public int hashCode() {
    return Bitboards.hash(mine, theirs);
  }
}
