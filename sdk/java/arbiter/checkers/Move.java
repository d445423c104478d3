package arbiter.checkers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A step, or a whole capture. It never changes. Squares are their numbers, from 1 to 32. */
public final class Move {
  /** Where the piece starts, and each square that it lands on. */
  public final List<Integer> path;
  /** The pieces that it takes, as a bitboard. */
  public final long captured;

  Move(List<Integer> path, long captured) {
    this.path = path;
    this.captured = captured;
  }

  Move then(int landing, long jumped) {
    List<Integer> longer = new ArrayList<>(path);
    longer.add(landing);
    return new Move(Collections.unmodifiableList(longer), captured | jumped);
  }

  public int from() {
    return path.get(0);
  }

  public int to() {
    return path.get(path.size() - 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Move && path.equals(((Move) other).path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(from());
    for (int square : path.subList(1, path.size())) {
      text.append(captured == 0 ? '-' : 'x').append(square);
    }
    return text.toString();
  }
}
