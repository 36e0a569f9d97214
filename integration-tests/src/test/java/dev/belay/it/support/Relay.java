package dev.belay.it.support;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A port on loopback whose connections are passed on, as by a tunnel. It can fall silent. */
public final class Relay implements AutoCloseable {
  /** A connection to the far end. */
  public record Link(InputStream in, OutputStream out, Closeable end) {}

  /** Makes one. */
  public interface Dialer {
    Link dial() throws IOException;
  }

  private interface Work {
    void run() throws IOException;
  }

  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Closeable> open = new CopyOnWriteArrayList<>();
  private volatile boolean silent;

  public Relay(Dialer dialer) throws IOException {
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket near = server.accept();
            Link far = dialer.dial();
            open.addAll(List.of(near, far.end()));
            inBackground(() -> copy(near.getInputStream(), far.out(), far.end()));
            inBackground(() -> copy(far.in(), near.getOutputStream(), near));
          }
        });
  }

  /** One that leads to another port on loopback. */
  public static Relay to(int port) throws IOException {
    return new Relay(
        () -> {
          var socket = new Socket(InetAddress.getLoopbackAddress(), port);
          return new Link(socket.getInputStream(), socket.getOutputStream(), socket);
        });
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getLocalPort() + "/");
  }

  /** While it is silent, it holds back every byte and closes no connection. */
  public void setSilent(boolean silent) {
    this.silent = silent;
  }

  private void copy(InputStream from, OutputStream to, Closeable end) throws IOException {
    try (end) {
      byte[] chunk = new byte[1 << 16];
      for (int read = from.read(chunk); read >= 0; read = from.read(chunk)) {
        Await.until("the relay speaks again", () -> !silent);
        to.write(chunk, 0, read);
        to.flush();
      }
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // One of the two ends has gone.
              }
            },
            "relay");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Closeable each : open) {
      each.close();
    }
    silent = false;
  }
}
