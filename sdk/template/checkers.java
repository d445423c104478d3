import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.checkers.Move;
import arbiter.checkers.Position;
import java.util.List;

class Bot {
  // The pieces that a move takes, less the most that the reply can take.
  static int gain(Position position, Move move) {
    int lost = 0;
    for (Move reply : position.play(move).legalMoves()) {
      lost = Math.max(lost, Long.bitCount(reply.captured));
    }
    return Long.bitCount(move.captured) - lost;
  }

  Move choose(Position position, Turn turn) {
    List<Move> moves = position.legalMoves();
    turn.random().shuffle(moves);
    Move best = moves.get(0);
    for (Move move : moves) {
      if (gain(position, move) > gain(position, best)) {
        best = move;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
