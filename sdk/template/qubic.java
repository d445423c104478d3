import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.qubic.Cell;
import arbiter.qubic.Position;
import java.util.List;

class Bot {
  // Completes a line if it can, or else blocks the opponent's, or else plays anywhere.
  Cell choose(Position position, Turn turn) {
    List<Cell> moves = position.winningMoves();
    if (moves.isEmpty()) {
      moves = position.swapped().winningMoves();
    }
    return turn.random().pick(moves.isEmpty() ? position.empties() : moves);
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
