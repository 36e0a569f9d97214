package dev.belay.ros2.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** Messages that must reach the user even of a program that has no logging backend. */
public final class Alarms {
  private static final byte[] NO_MEMORY = "belay: a thread ran out of memory\n".getBytes(UTF_8);

  private Alarms() {}

  static void prepare() {}

  /** Logs a warning, or prints it if there is no logging backend. */
  public static void raise(Logger log, String text) {
    log.warn("{}", text);
    printUnlessLogged(log, text);
  }

  /** Prints a text that has been logged already, if there is no logging backend. */
  public static void printUnlessLogged(Logger log, String text) {
    if (log instanceof NOPLogger) {
      System.err.println("belay: " + text);
    }
  }

  /** Reports a failure on this thread. It throws nothing, even if memory has run out. */
  public static void reportFailure(Logger log, Throwable failure) {
    try {
      String text = "the thread " + Thread.currentThread().getName() + " failed";
      log.error(text, failure);
      printUnlessLogged(log, text + ": " + failure);
    } catch (OutOfMemoryError stillNoMemory) {
      System.err.write(NO_MEMORY, 0, NO_MEMORY.length);
    }
  }
}
