package dev.belay.monitor.output;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Text for the addresses that the monitor listens on. */
public final class Addresses {
  private Addresses() {}

  /** The host as a URL has it. */
  public static String host(InetSocketAddress address) {
    String host = address.getHostString();
    return host.contains(":") ? "[" + host + "]" : host;
  }

  /** The error for a user, with the address. */
  public static IOException cannotListen(
      String what, InetSocketAddress address, @Nullable String reason, Exception cause) {
    return new IOException(
        "cannot serve %s on %s:%s: %s".formatted(what, host(address), address.getPort(), reason),
        cause);
  }
}
