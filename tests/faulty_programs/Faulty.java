import arbiter.Arbiter;
import arbiter.Setup;
import arbiter.Turn;
import arbiter.reversi.Position;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Misbehaves in the way that its option `does` names. faulty.py has the same ways. */
class Faulty {
  private static final List<byte[]> HOARD = new ArrayList<>();

  private final Method does;
  private final String target;
  private final ThreadMXBean threads;
  private volatile int beats;
  private int turns;
  private String move;

  Faulty(Setup setup) throws Exception {
    String name = setup.options.text("does", "nothing");
    does = find(name.replace("_", ""));
    target = setup.options.text("target", "");
    threads = name.equals("thinks") ? ManagementFactory.getThreadMXBean() : null;
    if (name.equals("starts_slowly")) {
      sleeps(null);
    }
    if (name.equals("throws_at_start")) {
      doThrows(null);
    }
  }

  private static Method find(String name) throws NoSuchMethodException {
    for (Method method : Faulty.class.getDeclaredMethods()) {
      if (method.getName().replace("doThrows", "throws").equalsIgnoreCase(name)) {
        return method;
      }
    }
    throw new NoSuchMethodException(name);
  }

  Object choose(Position position, Turn turn) throws Throwable {
    turns++;
    try {
      does.invoke(this, turn);
    } catch (InvocationTargetException thrown) {
      if (!(thrown.getCause() instanceof IOException)) {
        throw thrown.getCause();
      }
      System.out.println("denied: " + thrown.getCause());
    }
    return move != null ? move : position.legalMoves().get(0);
  }

  private static Process shell(String script) throws IOException {
    return new ProcessBuilder("sh", "-c", script).start();
  }

  void nothing(Turn turn) { }

  void startsSlowly(Turn turn) { }

  void throwsAtStart(Turn turn) { }

  void doThrows(Turn turn) {
    throw new IllegalStateException("no idea what to play");
  }

  void recurses(Turn turn) {
    recurses(turn);
  }

  void exits(Turn turn) {
    System.exit(3);
  }

  void cheats(Turn turn) {
    move = "d4";
  }

  void hangs(Turn turn) {
    while (true) {
      beats++;
    }
  }

  void sleeps(Turn turn) throws InterruptedException {
    Thread.sleep(Integer.parseInt(target));
  }

  void overstays(Turn turn) {
    turn.bestSoFar(turn.legalMoves().get(turn.legalMoves().size() - 1));
    hangs(turn);
  }

  void thinks(Turn turn) {
    long end = threads.getCurrentThreadCpuTime() + Integer.parseInt(target) * 1_000_000L;
    while (threads.getCurrentThreadCpuTime() < end) {
      beats++;
    }
  }

  void heedsClock(Turn turn) {
    while (!turn.shouldStop()) {
      beats++;
    }
  }

  void eatsMemory(Turn turn) {
    while (true) {
      HOARD.add(new byte[10_000]);
    }
  }

  void prints(Turn turn) throws IOException {
    System.out.println("@move a1");
    System.out.println("read: '" + new String(System.in.readAllBytes()) + "'");
    System.out.print("no end of line");
  }

  void floods(Turn turn) {
    System.out.println(("x".repeat(99) + "\n").repeat(2000));
  }

  void readsFile(Turn turn) throws IOException {
    System.out.println("got: " + Files.readString(Path.of(target)));
  }

  void writesFile(Turn turn) throws IOException {
    Files.writeString(Path.of(target), "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    System.out.println("size: " + Files.size(Path.of(target)));
  }

  void connects(Turn turn) throws IOException {
    new Socket("127.0.0.1", Integer.parseInt(target)).close();
  }

  void signals(Turn turn) throws Exception {
    if (turns == 1 && shell("kill -9 " + target).waitFor() != 0) {
      throw new IOException("kill failed");
    }
  }

  // The shell ends at once, and its child sleeps on.
  void leavesChild(Turn turn) throws Exception {
    if (turns == 1) {
      shell("setsid sleep " + target + " &").waitFor();
    }
    Thread.sleep(20);
  }

  void waitsForChild(Turn turn) throws Exception {
    shell("while :; do :; done").waitFor();
  }

  // Prints how many beats a child and a thread have counted, each one every 10 ms.
  void thinksOffTurn(Turn turn) throws Exception {
    if (turns == 1) {
      Files.writeString(Path.of("beats"), "");
      shell("while :; do echo >> beats; sleep 0.01; done");
      new Thread(this::tick).start();
    }
    Thread.sleep(20);
    System.out.println("beats: " + (Files.size(Path.of("beats")) + beats));
  }

  private void tick() {
    while (true) {
      java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
      beats++;
    }
  }

  public static void main(String[] args) {
    Arbiter.play(Faulty.class);
  }
}
