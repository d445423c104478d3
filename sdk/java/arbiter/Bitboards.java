package arbiter;

import java.util.ArrayList;
import java.util.List;

/** What the games with 64 places share. A bitboard is a long with a bit for each place. */
public final class Bitboards {
  private Bitboards() { }

  /** The places at which a text has the mark. */
  public static long marks(String board, char mark) {
    long bits = 0;
    for (int index = 0; index < Long.SIZE; index++) {
      bits |= board.charAt(index) == mark ? 1L << index : 0;
    }
    return bits;
  }

  /** The hash code of a position that has these two bitboards. */
  public static int hash(long mine, long theirs) {
    return Long.hashCode(mine * 0x9e3779b97f4a7c15L + theirs);
  }

  public static <T> List<T> members(long bits, T[] places) {
    List<T> found = new ArrayList<>(Long.bitCount(bits));
    for (long rest = bits; rest != 0; rest &= rest - 1) {
      found.add(places[Long.numberOfTrailingZeros(rest)]);
    }
    return found;
  }
}
