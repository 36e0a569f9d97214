package dev.belay.benchmarks.halt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A process of the benchmark, whose output is read as it comes. Closing kills it. */
final class Child implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 120;

  /** Two times of the monotonic clock that a process printed after a keyword. */
  record Times(long first, long second) {}

  /** Follows the last line, and is no line itself. */
  private static final String END = "\n";

  private final Process process;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  Child(List<String> command) {
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread reader = new Thread(this::read);
    reader.setDaemon(true);
    reader.start();
  }

  private void read() {
    try {
      process.inputReader(StandardCharsets.UTF_8).lines().forEach(lines::add);
    } catch (UncheckedIOException closedByKill) {
      // The same as the end of the output.
    }
    lines.add(END);
  }

  /** Skips to the next line that starts with a keyword. */
  String await(String keyword) {
    String skipped = "";
    try {
      for (String line;
          (line = lines.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)) != null && !line.equals(END); ) {
        if (line.startsWith(keyword)) {
          return line;
        }
        skipped = line;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException(
        "process " + process.pid() + " did not print " + keyword + " after: " + skipped);
  }

  Times awaitTimes(String keyword) {
    String[] words = await(keyword).split(" ", -1);
    return new Times(Long.parseLong(words[1]), Long.parseLong(words[2]));
  }

  /** Writes a line to its input. */
  void tell(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until it is gone. */
  void awaitExit() {
    process.onExit().join();
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  static void signal(String name, long pid) {
    new Child(List.of("sh", "-c", "kill -s \"$0\" \"$1\"", name, "" + pid)).awaitExit();
  }

  @Override
  public void close() {
    process.destroyForcibly();
    awaitExit();
  }
}
