import arbiter.Arbiter;
import arbiter.Turn;

class Bot {
  // Plays any legal move. `view` is the position, as the game's rules write it.
  String choose(String view, Turn turn) {
    return turn.random().pick(turn.legalMoves());
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
