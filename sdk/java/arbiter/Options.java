package arbiter;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads key=value options as typed values, and notices the keys that nobody asked for. */
public final class Options {
  final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> known = new LinkedHashSet<>();

  Options() { }

  public String text(String key, String fallback) {
    known.add(key);
    return values.getOrDefault(key, fallback);
  }

  public int integer(String key, int fallback, int least, int most) {
    String given = text(key, Integer.toString(fallback));
    String wanted = "a whole number from " + least + " to " + most;
    try {
      int value = Integer.parseInt(given);
      if (value < least || value > most) {
        throw wrong(key, given, wanted);
      }
      return value;
    } catch (NumberFormatException notANumber) {
      throw wrong(key, given, wanted);
    }
  }

  public double real(String key, double fallback, double least, double most) {
    String given = text(key, Double.toString(fallback));
    double value;
    try {
      value = Double.parseDouble(given);
    } catch (NumberFormatException notANumber) {
      value = Double.NaN;
    }
    if (value >= least && value <= most) {
      return value;
    }
    throw wrong(key, given, "a number from " + least + " to " + most);
  }

  /** One of the lower-case choices, of which the first is the default. */
  public String choice(String key, String... choices) {
    String given = text(key, choices[0]).toLowerCase(Locale.ROOT);
    if (!Arrays.asList(choices).contains(given)) {
      throw wrong(key, given, "one of " + String.join(", ", choices));
    }
    return given;
  }

  void refuseUnknown() {
    for (String key : values.keySet()) {
      if (!known.contains(key)) {
        String hint = known.isEmpty() ? "there are none" : "try " + String.join(", ", known);
        throw new Forfeit("refused its options: unknown option '" + key + "'; " + hint);
      }
    }
  }

  private static RuntimeException wrong(String key, String given, String wanted) {
    return new Forfeit(
        "refused its options: option " + key + " must be " + wanted + ", not '" + given + "'");
  }
}
