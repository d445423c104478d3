package arbiter;

import java.util.HashMap;
import java.util.Map;

/** What a bot's class is told before each game. */
public final class Setup {
  public final String game;
  /** From 0. */
  public final int seat;
  public final Map<String, String> gameOptions = new HashMap<>();
  /** The player's own. */
  public final Options options = new Options();

  Setup(String gameAndSeat) {
    String[] words = gameAndSeat.split(" ");
    game = words[0];
    seat = Integer.parseInt(words[1]);
  }
}
