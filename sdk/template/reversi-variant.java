import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.reversi.variant.Position;
import arbiter.reversi.variant.Square;

class Bot {
  // Plays the move that would do best if the game ended with it, whichever the goal is.
  Square choose(Position position, Turn turn) {
    Square best = turn.random().pick(position.legalMoves());
    for (Square move : position.legalMoves()) {
      if (position.play(move).finalLead() < position.play(best).finalLead()) {
        best = move;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
