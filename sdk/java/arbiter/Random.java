package arbiter;

import java.util.Collections;
import java.util.List;

/** xoshiro256**, as in the other SDKs, so that a seed means the same game in every language. */
public final class Random {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private final long[] state = new long[4];

  /** Each stream of one seed is a sequence of its own. */
  public Random(long seed, long stream) {
    long start = mix(seed + GOLDEN) ^ stream;
    for (int word = 0; word < state.length; word++) {
      state[word] = mix(start + (word + 1) * GOLDEN);
    }
  }

  private static long mix(long value) {
    long mixed = (value ^ value >>> 30) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
    return mixed ^ mixed >>> 31;
  }

  /** 64 random bits. */
  public long bits() {
    final long result = Long.rotateLeft(state[1] * 5, 7) * 9;
    final long shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = Long.rotateLeft(state[3], 45);
    return result;
  }

  /** From 0 to count - 1. */
  public int below(int count) {
    return (int) Long.remainderUnsigned(bits(), count);
  }

  public <T> T pick(List<T> items) {
    return items.get(below(items.size()));
  }

  public void shuffle(List<?> items) {
    for (int left = items.size(); left > 1; left--) {
      Collections.swap(items, left - 1, below(left));
    }
  }
}
