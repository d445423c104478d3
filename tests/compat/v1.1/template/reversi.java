import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.reversi.Position;
import arbiter.reversi.Square;

class Bot {
  // Plays the move that leaves the opponent the fewest replies. Ties go to a random one.
  Square choose(Position position, Turn turn) {
    Square best = turn.random().pick(position.legalMoves());
    for (Square move : position.legalMoves()) {
      if (position.play(move).legalMoves().size() < position.play(best).legalMoves().size()) {
        best = move;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
