import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.battleship.Square;
import arbiter.battleship.View;

class Bot {
  // Places its ships anywhere. Shoots next to a hit if there is one, and otherwise anywhere.
  Object choose(View view, Turn turn) {
    if (view.lengthToPlace() > 0) {
      return turn.random().pick(turn.legalMoves());
    }
    for (Square hit : view.target.hits) {
      for (Square shot : view.target.untried) {
        if (Math.abs(shot.column - hit.column) + Math.abs(shot.row - hit.row) == 1) {
          return shot;
        }
      }
    }
    return turn.random().pick(view.target.untried);
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
