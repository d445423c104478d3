package arbiter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/**
 * Tells the referee where a bot was when it failed, in the lines of docs/protocol.md. Its thread
 * sleeps until the bot has run out of time.
 */
final class Tracer extends Thread implements Thread.UncaughtExceptionHandler {
  private static final int MAX_CAUSES = 3;

  private final Thread player = Thread.currentThread();
  private OutputStream output;

  private Tracer() {
    super("arbiter-tracer");
  }

  /** Call it in the thread that plays. */
  static Tracer listen() {
    Tracer tracer = new Tracer();
    String path = System.getenv("ARBITER_TRACE");
    try {
      if (path != null) {
        tracer.output = new FileOutputStream(path, true);
        tracer.send(new StringBuilder("listening\n"));
        tracer.setDaemon(true);
        tracer.start();
        if (getDefaultUncaughtExceptionHandler() == null) {
          setDefaultUncaughtExceptionHandler(tracer);
        }
      }
    } catch (IOException unheard) {
      tracer.output = null;
    }
    return tracer;
  }

  @Override
  public void run() {
    try (InputStream request = new FileInputStream(System.getenv("ARBITER_TRACE_REQUEST"))) {
      request.read();
    } catch (IOException unheard) {
      return;
    }
    Map<Thread, StackTraceElement[]> stacks = getAllStackTraces();
    StringBuilder lines = new StringBuilder();
    addStack(lines, "", stacks.remove(player));
    for (StackTraceElement[] calls : stacks.values()) {
      addStack(lines, "", calls);
    }
    System.err.flush();
    send(lines.append("end\n"));
  }

  @Override
  public void uncaughtException(Thread thread, Throwable error) {
    trace(error, "A thread ended with " + error.getClass().getSimpleName() + " in");
    System.err.print("Exception in thread \"" + thread.getName() + "\" ");
    error.printStackTrace();
  }

  void trace(Throwable error, String title) {
    StringBuilder lines = new StringBuilder();
    addStack(lines, title, error.getStackTrace());
    Throwable cause = error.getCause();
    for (int count = 0; cause != null && count < MAX_CAUSES; count++, cause = cause.getCause()) {
      String causedBy = "Caused by " + cause.getClass().getSimpleName() + " in";
      addStack(lines, causedBy, cause.getStackTrace());
    }
    send(lines.append("end\n"));
  }

  private static void addStack(StringBuilder lines, String title, StackTraceElement[] calls) {
    // The runtime keeps no more of an exception's stack than this.
    final int maxCalls = 1024;
    lines.append("stack ").append(title).append('\n');
    for (int index = 0; calls != null && index < Math.min(calls.length, maxCalls); index++) {
      StackTraceElement call = calls[index];
      String type = call.getClassName();
      if (call.getFileName() != null) {
        boolean isLibrary = call.getModuleName() != null || type.startsWith("arbiter.");
        // The bot's own `main` only calls the SDK.
        if (type.equals(Arbiter.class.getName())) {
          return;
        }
        lines.append(isLibrary ? "via " : "at ").append(type.substring(type.lastIndexOf('.') + 1))
            .append('.').append(call.getMethodName()).append(" (").append(call.getFileName())
            .append(':').append(call.getLineNumber()).append(")\n");
      }
    }
    if (calls != null && calls.length >= maxCalls) {
      lines.append("omitted\n");
    }
  }

  private synchronized void send(StringBuilder lines) {
    try {
      if (output != null) {
        output.write(lines.toString().getBytes(UTF_8));
      }
    } catch (IOException unheard) {
      output = null;
    }
  }
}
