import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.connectfour.Position;
import java.util.ArrayList;
import java.util.List;

class Bot {
  // Wins if it can, and otherwise tries not to let the opponent win with the next disc.
  int choose(Position position, Turn turn) {
    if (!position.winningMoves().isEmpty()) {
      return turn.random().pick(position.winningMoves());
    }
    List<Integer> safe = new ArrayList<>();
    for (int column : position.legalMoves()) {
      if (position.play(column).winningMoves().isEmpty()) {
        safe.add(column);
      }
    }
    return turn.random().pick(safe.isEmpty() ? position.legalMoves() : safe);
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
