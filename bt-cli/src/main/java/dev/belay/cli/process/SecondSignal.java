package dev.belay.cli.process;

import dev.belay.core.time.SteadyClock;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Receives SIGINT and SIGTERM while the JVM is already exiting, when it would otherwise drop them.
 */
final class SecondSignal {
  private static final Logger LOG = LoggerFactory.getLogger(SecondSignal.class);

  /** One Ctrl-C can come twice: from the terminal, and from a parent that passes it on. */
  private static final long ECHO_NANOS = 300_000_000;

  private SecondSignal() {}

  /** Call it at the first signal. */
  static void listen(SteadyClock clock, Runnable listener) {
    long first = clock.nanos();
    Runnable unlessEcho =
        () -> {
          if (clock.nanos() - first > ECHO_NANOS) {
            listener.run();
          }
        };
    // The JDK has no other way, and javac has a warning for naming these classes that cannot be
    // turned off.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(unlessEcho);
      Object handle =
          MethodHandleProxies.asInterfaceInstance(
              handler, MethodHandles.dropArguments(run, 0, signal));
      for (String name : List.of("INT", "TERM")) {
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handle);
      }
    } catch (ReflectiveOperationException e) {
      LOG.warn("a second signal cannot halt the cleanups: {}", e.toString());
    }
  }
}
