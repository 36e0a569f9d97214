package dev.belay.monitor.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.belay.monitor.output.Addresses;
import dev.belay.monitor.trace.TraceSink;
import dev.belay.ros2.internal.Daemons;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the live page at {@code /}, and the trace as it grows at {@code /trace}. Read-only. */
public final class PageServer implements TraceSink {

  /** How many pages may read the live trace at one time. */
  public static final int MOST_READERS = 16;

  private static final long BACKLOG_CHARACTERS = 8_000_000;
  private static final Duration UPDATE_PERIOD = Duration.ofMillis(100);
  private static final long FAREWELL_MILLIS = 500;

  /** An open page looks for a server four times a second, so this is enough for each to find it. */
  private static final long LEAST_LIFE_NANOS = 400_000_000;

  /** A page in a hidden tab looks for a server only once a second. */
  private static final long LEAST_UNREAD_LIFE_NANOS = 1_300_000_000;

  /** A name, or an IPv6 address in brackets, and a port. Any port will do, for tunnels. */
  private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[^:]+)(:\\d+)?");

  private static final Pattern NUMERIC = Pattern.compile("\\[.*]|\\d{1,3}(\\.\\d{1,3}){3}");

  private final Backlog backlog = new Backlog(BACKLOG_CHARACTERS);
  private final Semaphore readers = new Semaphore(MOST_READERS);
  private final CountDownLatch firstReader = new CountDownLatch(1);

  /** Counts what keeps the server up: the trace, and each {@link #hold}. */
  private final AtomicInteger holders = new AtomicInteger(1);

  private final long startNanos;
  private final InetSocketAddress address;
  private final HttpServer server;
  private final ExecutorService threads;

  public PageServer(InetSocketAddress address) throws IOException {
    this.address = address;
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw Addresses.cannotListen("the live page", address, e.getMessage(), e);
    }

    threads =
        new ThreadPoolExecutor(
            0,
            4 * MOST_READERS,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Daemons.named("page"));
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    // The server's own thread is a daemon only if a daemon starts it. It must not hold up an exit.
    CompletableFuture.runAsync(server::start, threads).join();
    startNanos = System.nanoTime();
  }

  public URI uri() {
    String host = address.getAddress().isAnyLocalAddress() ? "localhost" : Addresses.host(address);
    return URI.create("http://" + host + ":" + server.getAddress().getPort() + "/");
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getResponseHeaders();
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Content-Security-Policy", "frame-ancestors 'none'");
      String path = exchange.getRequestURI().getPath();
      if (!isOwnHost(exchange.getRequestHeaders().get("Host"))) {
        reply(exchange, 403, "text/plain", "Open this page as localhost or by its IP address.\n");
      } else if (!exchange.getRequestMethod().equals("GET")) {
        headers.set("Allow", "GET");
        exchange.sendResponseHeaders(405, -1);
      } else if ("/".equals(path)) {
        reply(exchange, 200, "text/html", Page.live());
      } else if ("/trace".equals(path)) {
        admitReader(exchange);
      } else {
        reply(exchange, 404, "text/plain", "Not found.\n");
      }
    }
  }

  /** A site whose name has been pointed at this machine must not be able to read the trace. */
  private boolean isOwnHost(@Nullable List<String> hosts) {
    if (hosts == null || hosts.size() != 1) {
      return false;
    }
    Matcher host = HOST.matcher(hosts.get(0).toLowerCase(Locale.ROOT));
    return host.matches()
        && (host.group(1).equals("localhost")
            || host.group(1).equalsIgnoreCase(address.getHostString())
            || NUMERIC.matcher(host.group(1)).matches());
  }

  private static void reply(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  private void admitReader(HttpExchange exchange) throws IOException {
    if (!readers.tryAcquire()) {
      reply(exchange, 503, "text/plain", MOST_READERS + " pages are open already.\n");
      return;
    }
    firstReader.countDown();
    try {
      stream(exchange);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      readers.release();
    }
  }

  /** Ends with the server, or when the reader is too far behind; the page then connects again. */
  private void stream(HttpExchange exchange) throws IOException, InterruptedException {
    exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8))) {
      Optional<Backlog.Batch> batch = Optional.of(backlog.fromStart());
      while (batch.isPresent()) {
        for (String line : batch.get().lines()) {
          out.append(line).append('\n');
        }
        out.flush();
        batch =
            batch.get().last()
                ? Optional.empty()
                : backlog.await(batch.get().next(), UPDATE_PERIOD);
      }
    }
  }

  @Override
  public String name() {
    return "monitor";
  }

  @Override
  public void write(JsonObject line) {
    backlog.add(line);
  }

  @Override
  public void flush(long micros) {
    backlog.setTime(micros);
  }

  @Override
  public void close() {
    release();
  }

  /** Keeps the server up after the trace has ended, until the returned task is run. */
  public Runnable hold() {
    if (holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      return () -> {};
    }
    var released = new AtomicBoolean();
    return () -> {
      if (!released.getAndSet(true)) {
        release();
      }
    };
  }

  /**
   * Waits briefly so that the open pages get the last lines, which say why the run stopped. A page
   * that missed a very short run would go on showing the previous run.
   */
  private void release() {
    if (holders.decrementAndGet() != 0) {
      return;
    }
    try {
      if (firstReader.await(lifeLeft(LEAST_UNREAD_LIFE_NANOS), TimeUnit.NANOSECONDS)) {
        TimeUnit.NANOSECONDS.sleep(lifeLeft(LEAST_LIFE_NANOS));
      }
      backlog.end();
      if (readers.tryAcquire(MOST_READERS, FAREWELL_MILLIS, TimeUnit.MILLISECONDS)) {
        readers.release(MOST_READERS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    server.stop(0);
    threads.shutdownNow();
  }

  private long lifeLeft(long least) {
    return startNanos + least - System.nanoTime();
  }
}
