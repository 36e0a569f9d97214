package dev.belay.ros2.supervision;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a node's goals in a file of JSON lines under {@code ROS_HOME}. The file is locked for as
 * long as its process lives, and only appended to, without a sync. Thread-safe.
 */
public final class LeftoverFile implements LeftoverStore {
  private static final Logger LOG = LoggerFactory.getLogger(LeftoverFile.class);
  private static final String FORMAT = "belay_leftovers";
  private static final int VERSION = 1;
  private static final String SUFFIX = ".jsonl";

  /** After this many lines that no longer count, the file is written afresh. */
  private static final int MOST_DEAD_LINES = 2_000;

  private static final int MOST_BYTES = 64 << 20;
  private static final int MOST_DORMANT = 256;
  private static final Duration LONGEST_DORMANCY = Duration.ofDays(7);

  private record Entry(Orphan goal, Instant keptAt, boolean dormant) {}

  private record Open(Path path, RandomAccessFile file) {}

  private final Path folder;
  private final String node;
  private final String prefix;
  private final InstantSource time;

  // Guarded by this.
  private final Map<GoalId, Entry> entries = new LinkedHashMap<>();
  private @Nullable Open open;
  private int lines;
  private boolean failed;
  private boolean closed;

  /** Touches nothing until it is used. */
  public LeftoverFile(Origin origin, NodeName name, InstantSource time) {
    Map<String, String> environment = origin.environment();
    String home = environment.getOrDefault("ROS_HOME", "");
    String user = environment.getOrDefault("HOME", System.getProperty("user.home"));
    this.folder =
        Path.of(
            (home.isBlank() ? "~/.ros" : home)
                .replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(user)),
            "belay",
            "leftovers");
    this.node = name + " in " + networkOf(origin);
    this.prefix = UUID.nameUUIDFromBytes(node.getBytes(UTF_8)) + ".";
    this.time = time;
  }

  private static String networkOf(Origin origin) {
    String domain = origin.environment().getOrDefault("ROS_DOMAIN_ID", "").strip();
    return origin.reach() instanceof Reach.Isolated
        ? origin.reach().text()
        : "domain " + (domain.isEmpty() ? "0" : domain);
  }

  /** A process must not open its own files again: closing them would give up their locks. */
  private String ownPrefix() {
    ProcessHandle self = ProcessHandle.current();
    return prefix
        + self.pid()
        + "-"
        + self.info().startInstant().map(Instant::toEpochMilli).orElse(0L)
        + ".";
  }

  private Path freshPath(String start) {
    return folder.resolve(
        start + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX);
  }

  @Override
  public synchronized List<Leftover> takeOver() {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Path> paths;
    try (Stream<Path> all = Files.list(folder)) {
      paths =
          all.filter(path -> nameOf(path).startsWith(prefix) && nameOf(path).endsWith(SUFFIX))
              .sorted()
              .toList();
    } catch (IOException e) {
      fail(e);
      return List.of();
    }
    paths.stream().filter(path -> !nameOf(path).startsWith(ownPrefix())).forEach(this::takeOver);
    Instant now = time.instant();
    // A computer with no clock of its own may have booted with a time in the past.
    return entries.values().stream()
        .map(
            entry ->
                new Leftover(
                    entry.goal(),
                    Duration.between(entry.keptAt(), Collections.max(List.of(now, entry.keptAt()))),
                    entry.dormant()))
        .toList();
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }

  private void takeOver(Path path) {
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      if (file.tryLock() != null) {
        read(path, new String(Channels.newInputStream(file).readNBytes(MOST_BYTES), UTF_8));
        if (entries.isEmpty() || rewrite()) {
          Files.deleteIfExists(path);
        }
      }
    } catch (NoSuchFileException | OverlappingFileLockException e) {
      LOG.debug("another start has taken over {}", path);
    } catch (IOException | IllegalArgumentException e) {
      Alarms.raise(
          LOG,
          "the goals that an earlier run left in "
              + path
              + " cannot be read, and may still be running: "
              + e.getMessage());
    }
  }

  private void read(Path path, String text) {
    // What follows the last line break was cut short, so its goal was never sent.
    List<String> whole = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    int damaged = 0;
    for (String line : whole) {
      Json json;
      try {
        json = Json.parse(line);
        apply(json);
      } catch (IllegalArgumentException e) {
        damaged++;
        continue;
      }
      if (json.has(FORMAT) && json.number(FORMAT) != VERSION) {
        throw new IllegalArgumentException(
            "its format has version " + json.number(FORMAT) + ", and this Belay reads " + VERSION);
      }
    }
    if (damaged > 0) {
      Alarms.raise(
          LOG,
          damaged
              + " lines of "
              + path
              + " are damaged, so an earlier run's goal may still be running");
    }
    Instant oldest = time.instant().minus(LONGEST_DORMANCY);
    entries.values().removeIf(entry -> entry.dormant() && entry.keptAt().isBefore(oldest));
  }

  private void apply(Json line) {
    if (line.has("live")) {
      Orphan goal = OrphanJson.read(line.member("live"));
      entries.put(goal.id(), new Entry(goal, Instant.ofEpochMilli(line.number("at_ms")), false));
    } else if (line.has("dormant")) {
      markDormant(GoalId.parse(line.text("dormant")));
    } else if (line.has("ended")) {
      entries.remove(GoalId.parse(line.text("ended")));
    }
  }

  private void markDormant(GoalId goal) {
    entries.computeIfPresent(goal, (id, entry) -> new Entry(entry.goal(), entry.keptAt(), true));
    List<Entry> dormant = entries.values().stream().filter(Entry::dormant).toList();
    if (dormant.size() > MOST_DORMANT) {
      entries.remove(dormant.get(0).goal().id());
    }
  }

  @Override
  public synchronized void keep(Orphan goal) {
    var entry = new Entry(goal, time.instant(), false);
    entries.put(goal.id(), entry);
    append(liveLine(entry));
  }

  @Override
  public synchronized void demote(GoalId goal) {
    if (entries.containsKey(goal)) {
      markDormant(goal);
      append(idLine("dormant", goal));
    }
  }

  @Override
  public synchronized void drop(GoalId goal) {
    if (entries.remove(goal) != null) {
      append(idLine("ended", goal));
    }
  }

  private static String liveLine(Entry entry) {
    return "{\"live\":"
        + OrphanJson.write(entry.goal())
        + ",\"at_ms\":"
        + Math.max(0, entry.keptAt().toEpochMilli())
        + "}\n";
  }

  private static String idLine(String kind, GoalId goal) {
    return "{\"" + kind + "\":\"" + goal + "\"}\n";
  }

  private void append(String line) {
    if (closed) {
      return;
    }
    if (open == null || failed || ++lines > 2 * entries.size() + MOST_DEAD_LINES) {
      rewrite();
      return;
    }
    try {
      // Not through its channel, which an interrupt of the ticking thread would close.
      open.file().write(line.getBytes(UTF_8));
    } catch (IOException e) {
      fail(e);
    }
  }

  /** Writes all the entries to a new file, which gets its name only once it is locked. */
  private boolean rewrite() {
    JsonObject header = new JsonObject();
    header.addProperty(FORMAT, VERSION);
    header.addProperty("node", node);
    StringBuilder text = new StringBuilder(header + "\n");
    entries.forEach(
        (id, entry) ->
            text.append(liveLine(entry)).append(entry.dormant() ? idLine("dormant", id) : ""));
    Path path = freshPath(ownPrefix());
    Path draft = Path.of(path + ".new");
    Open next = null;
    try {
      Files.createDirectories(folder);
      next = new Open(draft, new RandomAccessFile(draft.toFile(), "rw"));
      next.file().getChannel().tryLock();
      next.file().write(text.toString().getBytes(UTF_8));
      next = new Open(Files.move(draft, path), next.file());
    } catch (IOException e) {
      discard(next);
      fail(e);
      return false;
    }
    discard(open);
    open = next;
    lines = 0;
    failed = false;
    return true;
  }

  private void discard(@Nullable Open old) {
    if (old != null) {
      try (RandomAccessFile unused = old.file()) {
        Files.deleteIfExists(old.path());
      } catch (IOException e) {
        LOG.debug("cannot delete {}", old.path(), e);
      }
    }
  }

  private void fail(IOException cause) {
    if (!failed) {
      failed = true;
      Alarms.raise(
          LOG,
          "cannot keep the live goals in "
              + folder
              + " ("
              + cause
              + "), so the next start would not know of them: set ROS_HOME to a folder that can be written");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    Open last = open;
    open = null;
    if (last != null && !entries.isEmpty()) {
      try {
        // Under this name a later node of this very process can take it over too.
        Files.move(last.path(), freshPath(prefix + "closed."));
      } catch (IOException e) {
        fail(e);
        return;
      }
    }
    discard(last);
  }
}
