package arbiter.battleship;

import java.util.ArrayList;
import java.util.List;

/** A square, whose column and row count from 0. */
public final class Square {
  public final int column;
  public final int row;

  public Square(int column, int row) {
    this.column = column;
    this.row = row;
  }

  public static Square parse(String text) {
    return new Square(
        Character.toLowerCase(text.charAt(0)) - 'a', Integer.parseInt(text.substring(1)) - 1);
  }

  /** The squares of a ship such as "a1-e1". */
  public static List<Square> ofShip(String ship) {
    Square bow = parse(ship.split("-")[0]);
    Square stern = parse(ship.split("-")[1]);
    List<Square> squares = new ArrayList<>();
    for (int row = bow.row; row <= stern.row; row++) {
      for (int column = bow.column; column <= stern.column; column++) {
        squares.add(new Square(column, row));
      }
    }
    return squares;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Square square && square.column == column && square.row == row;
  }

  @Override
  public int hashCode() {
    return row * 10 + column;
  }

  @Override
  public String toString() {
    return "" + (char) ('a' + column) + (row + 1);
  }
}
