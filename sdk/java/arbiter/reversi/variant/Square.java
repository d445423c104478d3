package arbiter.reversi.variant;

/** A square of a board of any size. There is one object for each, so == compares them. */
public final class Square {
  public static final int MAX_SIZE = 12;

  private static final Square[] ALL = new Square[MAX_SIZE * MAX_SIZE];

  static {
    for (int index = 0; index < ALL.length; index++) {
      ALL[index] = new Square(index % MAX_SIZE, index / MAX_SIZE);
    }
  }

  /** From 0. */
  public final int column;
  public final int row;

  private Square(int column, int row) {
    this.column = column;
    this.row = row;
  }

  public static Square at(int column, int row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) >= MAX_SIZE) {
      throw new IllegalArgumentException("no board has column " + column + " and row " + row);
    }
    return ALL[row * MAX_SIZE + column];
  }

  public static Square parse(String text) {
    return at(Character.toLowerCase(text.charAt(0)) - 'a', Integer.parseInt(text.substring(1)) - 1);
  }

  @Override
  public String toString() {
    return "" + (char) ('a' + column) + (row + 1);
  }
}
