package dev.belay.cli.process;

import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.internal.Daemons;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Prints lines on a thread of its own, so that a full pipe or a paused terminal never holds up a
 * tick or a cancel. Control characters are escaped, since lines quote trees and robots.
 * Thread-safe.
 */
public final class Terminal {
  static final int BACKLOG = 10_000;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final PrintWriter out;
  private final PrintWriter err;
  private final AtomicLong dropped = new AtomicLong();
  private final CompletableFuture<Boolean> outputClosed = new CompletableFuture<>();
  private final ThreadPoolExecutor printer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(BACKLOG),
          Daemons.named("terminal"),
          (work, executor) -> dropped.incrementAndGet());

  Terminal(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  /** Whether the process's standard input and output are both a terminal. */
  @SuppressWarnings("SystemConsoleNull") // It asks isTerminal where Java has it.
  public static boolean isInteractive() {
    Console console = System.console();
    try {
      // From Java 22 on, there may be a console without a terminal.
      return console != null
          && (Runtime.version().feature() < 22
              || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  public void out(String line) {
    printer.execute(() -> print(out, line));
  }

  public void err(String line) {
    printer.execute(() -> print(err, line));
  }

  /**
   * Completes when a line could not be written to standard output, for example because a pipe's
   * reader has exited.
   */
  public CompletableFuture<?> outputClosed() {
    return outputClosed.copy();
  }

  private void print(PrintWriter stream, String line) {
    stream.println(escape(line));
    // This flushes it.
    if (stream.checkError() && stream.equals(out)) {
      outputClosed.complete(true);
    }
    if (printer.getQueue().isEmpty() && dropped.get() > 0) {
      err.println("belay: " + dropped.getAndSet(0) + " lines were dropped while nothing read them");
      err.flush();
    }
  }

  /** Waits for what was printed to be written, but not for long if nothing reads it. */
  void flush() {
    CompletableFuture<Boolean> written = new CompletableFuture<>();
    printer.execute(() -> written.complete(true));
    SteadyClock clock = SteadyClock.system();
    clock.await(written, clock.nanos() + PATIENCE.toNanos());
  }

  /** Prints the last line of all. It is never dropped, so this waits for a slow reader. */
  void finishWith(String line) {
    printer.shutdown();
    try {
      printer.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    out.println(escape(line));
    out.flush();
  }

  public static String escape(String line) {
    StringBuilder text = new StringBuilder(line.length());
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (Character.isISOControl(c) && c != '\t') {
        text.append(c == '\n' ? "\\n" : "\\x" + HexFormat.of().toHexDigits((byte) c));
      } else {
        text.append(c);
      }
    }
    return text.toString();
  }
}
