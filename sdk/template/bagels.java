import arbiter.Arbiter;
import arbiter.Turn;
import arbiter.bagels.Clue;
import arbiter.bagels.View;

class Bot {
  // Answers honestly, and guesses any number that could still be the secret.
  String choose(View view, Turn turn) {
    if (view.guess != null) {
      return Clue.answerTo(view.guess, view.secret(turn.seed()));
    }
    return turn.random().pick(view.candidates());
  }

  public static void main(String[] args) {
    Arbiter.play(Bot.class);
  }
}
