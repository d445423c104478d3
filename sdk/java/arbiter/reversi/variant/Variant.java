package arbiter.reversi.variant;

/** The game's options `size`, `goal` and `passes`. */
public final class Variant {
  public final int size;
  public final boolean fewestWins;
  public final boolean passEndsGame;

  public Variant(int size, boolean fewestWins, boolean passEndsGame) {
    this.size = size;
    this.fewestWins = fewestWins;
    this.passEndsGame = passEndsGame;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Variant variant && variant.size == size
        && variant.fewestWins == fewestWins && variant.passEndsGame == passEndsGame;
  }

  @Override
  public int hashCode() {
    return size * 4 + (fewestWins ? 2 : 0) + (passEndsGame ? 1 : 0);
  }
}
