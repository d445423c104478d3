package arbiter;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Arbiter's SDK for Java. A bot is a class with one method, as docs/java.md describes:
 *
 * <pre>
 * Square choose(Position position, Turn turn) { ... }
 * public static void main(String[] args) { Arbiter.play(Bot.class); }
 * </pre>
 *
 * <p>Each game starts a new runtime, so the SDK uses no lambdas, streams or records. The first use
 * of any of them costs tens of milliseconds.
 */
public final class Arbiter {
  // Is freed to make room for the report of a bot that has filled the heap.
  private static byte[] reserve = new byte[1 << 18];

  private final Referee referee;
  private final BotClass bot;
  private final List<String> history = new ArrayList<>();
  private Setup setup;
  private String view;
  private String legalMoves;

  private Arbiter(Referee referee, BotClass bot) {
    this.referee = referee;
    this.bot = bot;
  }

  /**
   * Plays until the referee has no more games, and then ends the process. One object of the class
   * is made for each game, from a Setup or from nothing. The type of the first parameter of its
   * method `choose` says which game it plays. With a String it plays every game.
   */
  public static void play(Class<?> bot) {
    Referee referee = new Referee();
    Tracer tracer = Tracer.listen();
    try {
      new Arbiter(referee, new BotClass(bot)).answerCommands();
    } catch (Throwable thrown) {
      reserve = null;
      referee.endTurn();
      referee.tell("@fault", report(thrown, tracer));
    }
    Runtime.getRuntime().halt(0);
  }

  private void answerCommands() throws IOException, ReflectiveOperationException {
    for (String line = referee.readLine(); line != null; line = referee.readLine()) {
      String[] parts = line.split(" ", 2);
      String text = parts.length > 1 ? parts[1] : "";
      switch (parts[0]) {
        case "hello" -> referee.tell("@plays", bot.game());
        case "game" -> setup = new Setup(text);
        case "rule" -> Fields.add(setup.gameOptions, text);
        case "option" -> Fields.add(setup.options.values, text);
        case "start" -> start();
        case "history" -> updateHistory(text.split(" "));
        case "view" -> view = text;
        case "legal" -> legalMoves = text;
        case "go" -> move(text);
        default -> { }
      }
    }
  }

  private void start() throws ReflectiveOperationException {
    bot.create(setup);
    setup.options.refuseUnknown();
    // Loads the classes that a turn needs, while the clock is not running.
    new Turn(referee, "", history, "", "seed=0 share=0").legalMoves();
    referee.tell("@ready", "");
  }

  private void updateHistory(String[] words) {
    for (int kept = Integer.parseInt(words[0]); history.size() > kept;) {
      history.remove(history.size() - 1);
    }
    for (int word = 1; word < words.length; word++) {
      history.add(words[word]);
    }
  }

  private void move(String go) throws ReflectiveOperationException {
    Turn turn = new Turn(referee, view, history, legalMoves, go);
    referee.beginTurn(turn);
    Object move = bot.choose(turn);
    referee.endTurn();
    if (move == null) {
      throw new Forfeit("returned without giving a move");
    }
    referee.tell("@move", move);
  }

  /** Puts the stack trace in the log, down to the bot's first frame, and returns the reason. */
  private static String report(Throwable thrown, Tracer tracer) {
    Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    if (error instanceof Forfeit) {
      return error.getMessage();
    }
    tracer.trace(error, "");
    // The log keeps only its end, which a runaway recursion would otherwise fill.
    final int maxFrames = 40;
    StackTraceElement[] frames = error.getStackTrace();
    int count = 0;
    while (count < Math.min(frames.length, maxFrames)
        && !frames[count].getClassName().startsWith("jdk.internal.reflect.")) {
      count++;
    }
    error.setStackTrace(Arrays.copyOf(frames, count));
    error.printStackTrace();
    return error instanceof OutOfMemoryError
        ? "ran out of memory: " + error.getMessage() : "threw an exception: " + error;
  }
}
