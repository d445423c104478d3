package arbiter;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The text of most games' views: key=value words, where a value may be a list with commas. */
public final class Fields {
  private final Map<String, String> values = new HashMap<>();

  public Fields(String text) {
    for (String word : text.split(" ")) {
      add(values, word);
    }
  }

  static void add(Map<String, String> values, String keyAndValue) {
    int equals = keyAndValue.indexOf('=');
    values.put(keyAndValue.substring(0, equals), keyAndValue.substring(equals + 1));
  }

  /** Empty if there is no such field. */
  public String text(String key) {
    return values.getOrDefault(key, "");
  }

  public int integer(String key) {
    return Integer.parseInt(text(key));
  }

  public List<String> texts(String key) {
    return text(key).isEmpty() ? List.of() : Arrays.asList(text(key).split(","));
  }
}
