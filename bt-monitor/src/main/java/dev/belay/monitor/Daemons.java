package dev.belay.monitor;

/** The monitor's threads, none of which may hold up an exit. */
final class Daemons {
  private Daemons() {}

  /** A thread that has not been started. */
  static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(work, "belay-" + name);
    thread.setDaemon(true);
    return thread;
  }
}
