package arbiter.battleship;

import java.util.ArrayList;
import java.util.List;

/** What everybody knows of one seat's waters. */
public final class Sea {
  public final List<Square> untried;
  public final List<Square> misses;
  /** On ships that are still afloat. */
  public final List<Square> hits;
  /** Ships such as "a1-e1". */
  public final List<String> sunk;

  Sea(String chart, List<String> sunk) {
    untried = marked(chart, '-');
    misses = marked(chart, 'o');
    hits = marked(chart, 'x');
    this.sunk = sunk;
  }

  /** The lengths of the ships that are not sunk, longest first. */
  public List<Integer> afloat() {
    List<Integer> lengths = new ArrayList<>(View.SHIP_LENGTHS);
    for (String ship : sunk) {
      lengths.remove(Integer.valueOf(Square.ofShip(ship).size()));
    }
    return lengths;
  }

  private static List<Square> marked(String chart, char mark) {
    List<Square> squares = new ArrayList<>();
    for (int index = chart.indexOf(mark); index >= 0; index = chart.indexOf(mark, index + 1)) {
      squares.add(new Square(index % 10, index / 10));
    }
    return squares;
  }
}
