package arbiter.bagels;

/** A guess, such as "012", and its answer, such as "PF". */
public final class Clue {
  public final String guess;
  public final String answer;

  Clue(String text) {
    guess = text.substring(0, 3);
    answer = text.substring(4);
  }

  public static String answerTo(String guess, String secret) {
    int picos = 0;
    int fermis = 0;
    for (int place = 0; place < 3; place++) {
      int found = secret.indexOf(guess.charAt(place));
      fermis += found == place ? 1 : 0;
      picos += found != place && found >= 0 ? 1 : 0;
    }
    return picos + fermis == 0 ? "B" : "P".repeat(picos) + "F".repeat(fermis);
  }

  public boolean fits(String secret) {
    return answerTo(guess, secret).equals(answer);
  }
}
