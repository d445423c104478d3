package arbiter.reversi.variant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The discs as the player to move sees them, on any board from 4 by 4 to 12 by 12, and the rules.
 * It never changes. A bot that takes it plays the standard game and every variant.
 */
public final class Position {
  public static final String GAME = "reversi+";

  public static final int MINE = 1;
  public static final int EMPTY = 0;
  public static final int THEIRS = -1;

  // A border of empty cells ends every line.
  private static final int ROW_LENGTH = Square.MAX_SIZE + 2;
  private static final int[] STEPS = {
      1, -1, ROW_LENGTH, -ROW_LENGTH,
      ROW_LENGTH - 1, 1 - ROW_LENGTH, ROW_LENGTH + 1, -ROW_LENGTH - 1,
  };

  public final Variant rules;
  private final byte[] cells;

  private Position(Variant rules) {
    this.rules = rules;
    cells = new byte[(rules.size + 2) * ROW_LENGTH];
  }

  private static int cell(int column, int row) {
    return (row + 1) * ROW_LENGTH + column + 1;
  }

  /** On a board of odd size, the four discs lie nearer to a1. */
  public static Position start(Variant rules) {
    Position start = new Position(rules);
    int far = rules.size / 2;
    int near = far - 1;
    start.cells[cell(far, near)] = MINE;
    start.cells[cell(near, far)] = MINE;
    start.cells[cell(near, near)] = THEIRS;
    start.cells[cell(far, far)] = THEIRS;
    return start;
  }

  public static Position parse(String text) {
    List<String> words = Arrays.asList(text.split(" "));
    int size = (int) Math.round(Math.sqrt(words.get(0).length()));
    Position parsed = new Position(
        new Variant(size, words.contains("goal=fewest"), words.contains("passes=end")));
    for (int index = 0; index < size * size; index++) {
      if (text.charAt(index) != '-') {
        boolean mine = text.charAt(index) == words.get(1).charAt(0);
        parsed.cells[cell(index % size, index / size)] = (byte) (mine ? MINE : THEIRS);
      }
    }
    return parsed;
  }

  /** MINE, EMPTY or THEIRS, for a square of the board. */
  public int at(Square square) {
    return cells[cell(square.column, square.row)];
  }

  /** How many squares of the board are MINE, EMPTY or THEIRS. */
  public int count(int owner) {
    int found = 0;
    for (int index = 0; index < rules.size * rules.size; index++) {
      found += cells[cell(index % rules.size, index / rules.size)] == owner ? 1 : 0;
    }
    return found;
  }

  /** How many discs a move at `from` would enclose in one direction. */
  private int enclosed(int from, int step) {
    int length = 0;
    while (cells[from + (length + 1) * step] == THEIRS) {
      length++;
    }
    return cells[from + (length + 1) * step] == MINE ? length : 0;
  }

  private boolean isLegal(int cell) {
    for (int step : STEPS) {
      if (cells[cell] == EMPTY && enclosed(cell, step) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Row by row from a1. */
  public List<Square> legalMoves() {
    List<Square> moves = new ArrayList<>();
    for (int row = 0; row < rules.size; row++) {
      for (int column = 0; column < rules.size; column++) {
        if (isLegal(cell(column, row))) {
          moves.add(Square.at(column, row));
        }
      }
    }
    return moves;
  }

  /** The discs that a move on an empty square turns over. */
  public List<Square> flips(Square move) {
    List<Square> flipped = new ArrayList<>();
    int from = cell(move.column, move.row);
    for (int step : STEPS) {
      for (int disc = from + enclosed(from, step) * step; disc != from; disc -= step) {
        flipped.add(Square.at(disc % ROW_LENGTH - 1, disc / ROW_LENGTH - 1));
      }
    }
    return flipped;
  }

  /** After a legal move, as the opponent sees it. */
  public Position play(Square move) {
    Position next = pass();
    next.cells[cell(move.column, move.row)] = THEIRS;
    for (Square disc : flips(move)) {
      next.cells[cell(disc.column, disc.row)] = THEIRS;
    }
    return next;
  }

  public Position pass() {
    Position next = new Position(rules);
    for (int index = 0; index < cells.length; index++) {
      next.cells[index] = (byte) -cells[index];
    }
    return next;
  }

  public boolean mustPass() {
    return legalMoves().isEmpty() && !isOver();
  }

  public boolean isOver() {
    return legalMoves().isEmpty() && (rules.passEndsGame || pass().legalMoves().isEmpty());
  }

  public int discLead() {
    return count(MINE) - count(THEIRS);
  }

  /**
   * The lead in points at the end of a game, where the empty squares go to the winner. More is
   * better for the player to move, whatever the goal.
   */
  public int finalLead() {
    int lead = rules.fewestWins ? -discLead() : discLead();
    return lead + Integer.signum(lead) * count(EMPTY);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position position && position.rules.equals(rules)
        && Arrays.equals(position.cells, cells);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(cells);
  }
}
