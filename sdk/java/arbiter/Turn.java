package arbiter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All that a bot is told beside its view. Valid until the bot has answered. Times are in seconds.
 *
 * <p>The clock runs with wall time, which passes at least as fast as the referee charges. The
 * referee is asked for the real charge only when that could matter: first halfway through the
 * share, since the runtime's threads may have been charged before this one saw the turn.
 */
public final class Turn {
  private static final long SYNC_INTERVAL_NS = 10_000_000;
  private static final long NOT_WORTH_ASKING_NS = 1_000_000;
  // On a busy machine the compiler's and the collector's threads may run, and be charged, between
  // the end of a search and its answer. The referee allows for that too.
  private static final double MARGIN_FOR_THREADS = 0.01;

  private volatile long origin = System.nanoTime();
  private volatile long synced = origin;
  private volatile long checkAt;
  private volatile boolean stopped;
  private final Referee referee;
  private final String view;
  private final List<String> history;
  private final String legalMoves;
  private final Fields fields;
  private final long shareNs;
  private final Random random;
  private String best = "";

  Turn(Referee referee, String view, List<String> history, String legalMoves, String go) {
    this.referee = referee;
    this.view = view;
    this.history = history;
    this.legalMoves = legalMoves;
    fields = new Fields(go);
    double allowance = Math.min(seconds("time_left"), seconds("move_limit"));
    double safe = Math.max(allowance - MARGIN_FOR_THREADS, allowance / 2);
    shareNs = (long) (Math.min(seconds("share"), safe) * 1e9);
    checkAt = origin + shareNs / 2;
    random = new Random(seed(), history.size());
  }

  /** The view as text. */
  public String view() {
    return view;
  }

  /** Everybody's moves so far, as this seat saw them. */
  public List<String> history() {
    return new ArrayList<>(history);
  }

  public List<String> legalMoves() {
    return new ArrayList<>(Arrays.asList(legalMoves.split(" ")));
  }

  /** The same on every turn of a game. */
  public long seed() {
    return Long.parseUnsignedLong(fields.text("seed"));
  }

  /** Seeded for this turn alone, so that replaying the turn gives the same numbers. */
  public Random random() {
    return random;
  }

  /** This turn's fair share of the clock. */
  public double share() {
    return shareNs / 1e9;
  }

  public double increment() {
    return seconds("increment");
  }

  /** Infinite if the clock has no limit for a move. */
  public double moveLimit() {
    return seconds("move_limit");
  }

  /** What is in the bank now. Infinite if the clock has no bank. */
  public double timeLeft() {
    return Math.max(seconds("time_left") - timeUsed(), 0);
  }

  /** How much of the clock this turn has used. Waiting for a core does not count. */
  public double timeUsed() {
    long now = System.nanoTime();
    return (now - synced > SYNC_INTERVAL_NS ? sync() : now - origin) / 1e9;
  }

  /** True once this turn's fair share of the clock is used up. */
  public boolean shouldStop() {
    if (!stopped && System.nanoTime() - checkAt >= 0) {
      stopped = sync() >= shareNs - NOT_WORTH_ASKING_NS;
      checkAt = origin + shareNs;
    }
    return stopped;
  }

  /** Sets the move to play if the limit for this move passes before the answer. */
  public synchronized void bestSoFar(Object move) {
    if (!best.equals(String.valueOf(move))) {
      best = String.valueOf(move);
      referee.tellDuring(this, "@best", best);
    }
  }

  /**
   * Stores a figure with this turn's move: "depth", "nodes", "score" or one of the bot's own. The
   * last value of each name counts.
   */
  public void report(String name, double value) {
    tellReport(name.replace(' ', '_').replace('=', '_') + "=" + value);
  }

  /** Stores the moves that the bot expects, starting with its own. */
  public void reportLine(Iterable<?> moves) {
    StringBuilder text = new StringBuilder("line");
    for (Object move : moves) {
      text.append(' ').append(move);
    }
    tellReport(text.toString());
  }

  public void log(Object line) {
    System.err.println(line);
  }

  private synchronized void tellReport(String text) {
    best = ""; // the next best move is sent again, to take this report with it
    referee.tellDuring(this, "@report", text);
  }

  private double seconds(String field) {
    return fields.text(field).isEmpty()
        ? Double.POSITIVE_INFINITY : Long.parseLong(fields.text(field)) / 1e6;
  }

  private synchronized long sync() {
    long asked = System.nanoTime();
    long used = referee.timeUsed(this);
    synced = System.nanoTime();
    if (used >= 0) {
      origin = asked - used;
    }
    return asked - origin;
  }
}
