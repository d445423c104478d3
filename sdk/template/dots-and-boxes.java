import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.dotsandboxes.Line;
import arbiter.dotsandboxes.Position;
import java.util.ArrayList;
import java.util.List;

class Bot {
  // Closes a box if it can, and otherwise tries not to draw a third side.
  Line choose(Position position, Turn turn) {
    List<Line> safe = new ArrayList<>();
    for (Line line : position.legalMoves()) {
      if (position.closesBox(line)) {
        return line;
      }
      if (!position.offersBox(line)) {
        safe.add(line);
      }
    }
    return turn.random().pick(safe.isEmpty() ? position.legalMoves() : safe);
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
