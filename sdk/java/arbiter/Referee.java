package arbiter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/**
 * The connection to the referee, which carries the lines of docs/protocol.md. It takes over
 * System.in and System.out: the bot finds its input empty, and its output goes to the log.
 */
final class Referee {
  private static final int MAX_TEXT = 1000;

  private final InputStream input = System.in;
  private final PrintStream output = System.out;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[8192];
  private int start;
  private int end;
  // The turn that is being answered. A thread that outlives its turn must not speak.
  private Turn current;

  Referee() {
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(System.err);
  }

  /** Null at the end. A BufferedReader would add several classes to each start. */
  String readLine() throws IOException {
    while (true) {
      for (int at = start; at < end; at++) {
        if (buffer[at] == '\n') {
          line.write(buffer, start, at - start);
          start = at + 1;
          String text = line.toString(UTF_8);
          line.reset();
          return text;
        }
      }
      line.write(buffer, start, end - start);
      start = 0;
      end = input.read(buffer);
      if (end < 0) {
        return null;
      }
    }
  }

  // The first line break ends any line that native code or a child process has begun.
  void tell(String command, Object value) {
    String text = String.valueOf(value).replace('\n', ' ');
    text = text.substring(0, Math.min(text.length(), MAX_TEXT));
    byte[] bytes = ("\n" + command + " " + text + "\n").getBytes(UTF_8);
    output.write(bytes, 0, bytes.length);
    output.flush();
  }

  synchronized void beginTurn(Turn turn) {
    current = turn;
  }

  synchronized void endTurn() {
    current = null;
  }

  synchronized void tellDuring(Turn turn, String command, Object value) {
    if (current == turn) {
      tell(command, value);
    }
  }

  /** The nanoseconds charged for a turn so far, or -1 once it is over. */
  synchronized long timeUsed(Turn turn) {
    if (current != turn) {
      return -1;
    }
    tell("@time", "");
    try {
      return Long.parseLong(readLine().split(" ")[1]) * 1000;
    } catch (IOException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
