package arbiter.dotsandboxes;

import arbiter.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** It never changes. A box goes by the dot at its top left corner. */
public final class Position {
  public static final String GAME = "dots-and-boxes";

  /** The board's size in boxes. */
  public final int columns;
  public final int rows;
  /** The seat that moves. */
  public final int mover;
  // In reading order, as in the view: # for a drawn line, and a box's owner's seat, or else -.
  private final char[] lines;
  private final char[] boxes;

  private Position(int columns, char[] lines, char[] boxes, int mover) {
    this.columns = columns;
    this.rows = boxes.length / columns;
    this.lines = lines;
    this.boxes = boxes;
    this.mover = mover;
  }

  public static Position parse(String text) {
    Fields fields = new Fields(text);
    return new Position(Integer.parseInt(fields.text("size").split("x")[0]),
        fields.text("lines").toCharArray(), fields.text("boxes").toCharArray(),
        fields.integer("mover"));
  }

  private int indexOf(int column, int row, boolean down) {
    return row * (2 * columns + 1) + column + (down ? columns : 0);
  }

  private int drawn(int column, int row, boolean down) {
    return lines[indexOf(column, row, down)] == '#' ? 1 : 0;
  }

  public List<Line> legalMoves() {
    List<Line> moves = new ArrayList<>();
    for (int index = 0; index < lines.length; index++) {
      int place = index % (2 * columns + 1);
      boolean down = place >= columns;
      if (lines[index] != '#') {
        moves.add(new Line(down ? place - columns : place, index / (2 * columns + 1), down));
      }
    }
    return moves;
  }

  public int score(int seat) {
    int score = 0;
    for (char owner : boxes) {
      score += owner == '0' + seat ? 1 : 0;
    }
    return score;
  }

  public boolean isOver() {
    return score(0) + score(1) == boxes.length;
  }

  /** How many sides of a box are drawn. 0 for one that is off the board. */
  public int sides(int column, int row) {
    if (column < 0 || column >= columns || row < 0 || row >= rows) {
      return 0;
    }
    return drawn(column, row, false) + drawn(column, row, true) + drawn(column + 1, row, true)
        + drawn(column, row + 1, false);
  }

  /** Whether an undrawn line would be a box's fourth side. */
  public boolean closesBox(Line line) {
    return borders(line, 3);
  }

  /** Whether an undrawn line would be a box's third side. */
  public boolean offersBox(Line line) {
    return borders(line, 2);
  }

  /** After a legal move. Whoever closes a box moves again. */
  public Position play(Line line) {
    Position next =
        new Position(columns, lines.clone(), boxes.clone(), closesBox(line) ? mover : 1 - mover);
    next.lines[indexOf(line.column, line.row, line.down)] = '#';
    for (int[] box : boxesBeside(line)) {
      if (sides(box[0], box[1]) == 3) {
        next.boxes[box[1] * columns + box[0]] = (char) ('0' + mover);
      }
    }
    return next;
  }

  private boolean borders(Line line, int drawnSides) {
    int[][] beside = boxesBeside(line);
    return sides(beside[0][0], beside[0][1]) == drawnSides
        || sides(beside[1][0], beside[1][1]) == drawnSides;
  }

  private static int[][] boxesBeside(Line line) {
    int left = line.down ? 1 : 0;
    return new int[][] {{line.column - left, line.row - 1 + left}, {line.column, line.row}};
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position position && position.columns == columns
        && position.mover == mover && Arrays.equals(position.lines, lines)
        && Arrays.equals(position.boxes, boxes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(lines);
  }
}
