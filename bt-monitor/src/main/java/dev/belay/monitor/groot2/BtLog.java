package dev.belay.monitor.groot2;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.Clock;
import dev.belay.monitor.output.Outlet;
import dev.belay.monitor.output.OutputFile;
import dev.belay.monitor.output.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes Groot2's log files. Each file holds one tree: if the first tree goes to {@code run.btlog},
 * the second goes to {@code run.2.btlog}, and so on.
 */
public final class BtLog implements Outlet, Worker.Routine {

  /** What such a file begins with. */
  public static final String SIGNATURE = "BTCPP4-FileLogger2";

  private static final Logger LOG = LoggerFactory.getLogger(BtLog.class);
  private static final String SUFFIX = ".btlog";
  private static final byte VERSION = 1;

  private final Path path;
  private final Clock clock;
  private final Worker worker = new Worker("trace");
  private int runs;

  // For the worker's thread only.
  private final Set<OutputFile> open = new HashSet<>();
  private long dropped;

  public BtLog(Path path, Clock clock) throws IOException {
    OutputFile.check(path, SIGNATURE);
    this.path = path;
    this.clock = clock;
    worker.start(this);
  }

  /** Whether the name ends in {@code .btlog}. */
  public static boolean isNamedBy(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(SUFFIX);
  }

  @Override
  public void watch(Tree tree) {
    if (!Groot2Format.admits(tree)) {
      return;
    }
    Path target = pathOf(++runs);
    OutputFile file = new OutputFile(target);
    long startNanos = clock.nanos();
    long startMicros = Groot2Format.epochMicros();
    if (!worker.offerImportant(() -> begin(file, target, tree, startMicros))) {
      return;
    }
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTransition(Node node, Status from, Status to) {
            long head = Groot2Format.timeAndUid(clock.nanos() - startNanos, node);
            worker.offer(() -> append(file, head, to));
          }

          @Override
          public void onClosed() {
            worker.offerImportant(
                () -> {
                  file.close();
                  open.remove(file);
                });
          }
        });
  }

  private Path pathOf(int run) {
    String name = path.toString();
    int dot = name.length() - SUFFIX.length();
    return run == 1 ? path : Path.of(name.substring(0, dot) + "." + run + name.substring(dot));
  }

  private void begin(OutputFile file, Path target, Tree tree, long startMicros) {
    try {
      OutputFile.check(target, SIGNATURE);
    } catch (IOException e) {
      LOG.error("{}", e.getMessage());
      return;
    }
    byte[] xml = Groot2Format.xml(tree);
    ByteBuffer header =
        ByteBuffer.allocate(SIGNATURE.length() + 1 + 4 + xml.length + 8).order(LITTLE_ENDIAN);
    header.put(SIGNATURE.getBytes(US_ASCII)).put(VERSION).putInt(xml.length).put(xml);
    file.write(header.putLong(startMicros).array());
    open.add(file);
  }

  private void append(OutputFile file, long timeAndUid, Status status) {
    if (open.contains(file)) {
      ByteBuffer record = ByteBuffer.allocate(Groot2Format.TRANSITION_BYTES).order(LITTLE_ENDIAN);
      file.write(record.putLong(timeAndUid).put(Groot2Format.code(status)).array());
    }
  }

  @Override
  public void afterBatch(long newlyDropped) {
    dropped += newlyDropped;
    open.forEach(OutputFile::flush);
  }

  @Override
  public void finish() {
    open.forEach(OutputFile::close);
    if (dropped > 0) {
      // The format cannot record that transitions were dropped.
      LOG.warn(
          "{} lacks {} transitions that came faster than they could be written", path, dropped);
    }
  }

  @Override
  public void close() {
    worker.close();
  }
}
