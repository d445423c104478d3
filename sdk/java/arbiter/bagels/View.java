package arbiter.bagels;

import arbiter.Fields;
import arbiter.Random;
import java.util.ArrayList;
import java.util.List;

/** Answer `guess` if it is not null, and otherwise make a guess. */
public final class View {
  public static final String GAME = "bagels";
  /** From 012 to 987. */
  public static final List<String> ALL_CODES = allCodes();

  /** Seat 0 guesses in round 1, and seat 1 in round 2. */
  public final int round;
  /** Of this round. */
  public final List<Clue> clues;
  public final String guess;
  /** Of round 1, once round 2 has begun. */
  public final List<Clue> earlier;

  private View(Fields fields) {
    round = fields.integer("round");
    clues = cluesOf(fields.texts("clues"));
    guess = fields.text("guess").isEmpty() ? null : fields.text("guess");
    earlier = cluesOf(fields.texts("earlier"));
  }

  public static View parse(String text) {
    return new View(new Fields(text));
  }

  /** The secrets for which all of this round's clues are true. */
  public List<String> candidates() {
    return fitting(ALL_CODES);
  }

  /** An honest secret: the same on every turn, and known only to the seat that has the seed. */
  public String secret(long seed) {
    List<String> codes = new ArrayList<>(ALL_CODES);
    new Random(seed, -1).shuffle(codes);
    return fitting(codes).get(0);
  }

  private List<String> fitting(List<String> codes) {
    List<String> found = new ArrayList<>();
    for (String code : codes) {
      int fitted = 0;
      while (fitted < clues.size() && clues.get(fitted).fits(code)) {
        fitted++;
      }
      if (fitted == clues.size()) {
        found.add(code);
      }
    }
    return found;
  }

  private static List<Clue> cluesOf(List<String> texts) {
    List<Clue> found = new ArrayList<>();
    for (String text : texts) {
      found.add(new Clue(text));
    }
    return found;
  }

  private static List<String> allCodes() {
    List<String> codes = new ArrayList<>();
    for (int number = 0; number < 1000; number++) {
      char[] code = Integer.toString(1000 + number).substring(1).toCharArray();
      if (code[0] != code[1] && code[0] != code[2] && code[1] != code[2]) {
        codes.add(new String(code));
      }
    }
    return List.copyOf(codes);
  }
}
