package dev.belay.ros2.internal;

import java.util.concurrent.ThreadFactory;

/** Belay's own threads. None holds up the JVM's exit, and they still run during shutdown hooks. */
public final class Daemons {
  private Daemons() {}

  /** Makes threads called {@code belay-NAME}. */
  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, "belay-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Starts one such thread. */
  public static Thread start(String name, Runnable work) {
    Thread thread = named(name).newThread(work);
    thread.start();
    return thread;
  }
}
