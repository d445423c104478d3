package arbiter;

/** Gives up the game. Its text is the reason, which follows the player's name in reports. */
public final class Forfeit extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Forfeit(String reason) {
    super(reason);
  }
}
