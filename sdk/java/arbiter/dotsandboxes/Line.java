package arbiter.dotsandboxes;

/** From a dot, counted from 0 at the top left, to the next one on its right or below it. */
public final class Line {
  public final int column;
  public final int row;
  public final boolean down;

  public Line(int column, int row, boolean down) {
    this.column = column;
    this.row = row;
    this.down = down;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Line && other.hashCode() == hashCode();
  }

  @Override
  public int hashCode() {
    return column << 16 | row << 1 | (down ? 1 : 0);
  }

  @Override
  public String toString() {
    return dot(column, row) + "-" + (down ? dot(column, row + 1) : dot(column + 1, row));
  }

  private static String dot(int column, int row) {
    return "" + (char) ('a' + column) + (row + 1);
  }
}
