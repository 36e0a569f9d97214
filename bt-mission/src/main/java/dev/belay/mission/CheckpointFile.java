package dev.belay.mission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A checkpoint's file. Only one mission uses it at a time, and each save replaces it atomically. It
 * has a version and a checksum.
 */
final class CheckpointFile implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CheckpointFile.class);
  private static final String VERSION_KEY = "belay_checkpoint";
  private static final int VERSION = 1;
  private static final long MOST_BYTES = 64L << 20;

  /** As the user gave it. */
  private final Path name;

  private final Path path;
  private final FileChannel lock;

  private CheckpointFile(Path name, Path path, FileChannel lock) {
    this.name = name;
    this.path = path;
    this.lock = lock;
  }

  static CheckpointFile open(Path name) {
    try {
      if (Files.exists(name) && !Files.isRegularFile(name)) {
        throw new CheckpointException(name, "is not a file");
      }
      Path path = behindLinks(name);
      // The lock is not on the file itself, because each save replaces that.
      FileChannel lock =
          FileChannel.open(
              beside(path, "lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (!tryLock(lock)) {
        lock.close();
        throw new CheckpointException(name, "is in use by another mission");
      }
      return new CheckpointFile(name, path, lock);
    } catch (NoSuchFileException e) {
      throw new CheckpointException(name, "is in a folder that does not exist");
    } catch (IOException e) {
      throw new CheckpointException(name, "cannot be written: " + causeOf(e));
    }
  }

  /** A save must not replace a link, even if its target does not exist yet. */
  private static Path behindLinks(Path name) throws IOException {
    try {
      return name.toRealPath();
    } catch (NoSuchFileException missing) {
      return Files.isSymbolicLink(name)
          ? behindLinks(name.resolveSibling(Files.readSymbolicLink(name)))
          : name.toAbsolutePath();
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException inThisProcess) {
      return false;
    }
  }

  private static String causeOf(IOException e) {
    // The messages of these two are only a path.
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": Permission denied";
    }
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": No such file or directory";
    }
    return Objects.requireNonNullElse(e.getMessage(), e.toString());
  }

  private static Path beside(Path path, String purpose) {
    return path.resolveSibling("." + path.getFileName() + ".belay-" + purpose);
  }

  CheckpointException refusal(String cause) {
    return new CheckpointException(name, cause);
  }

  /** Empty if the file is missing or has no bytes. */
  Optional<JsonObject> read() {
    String text;
    try {
      if (!Files.exists(path) || Files.size(path) == 0) {
        return Optional.empty();
      }
      if (Files.size(path) > MOST_BYTES) {
        throw refusal("is over 64 MB, so it is not a checkpoint");
      }
      text = new String(Files.readAllBytes(path), UTF_8);
    } catch (IOException e) {
      throw refusal("cannot be read: " + causeOf(e));
    }
    if (!text.contains('"' + VERSION_KEY + '"')) {
      throw refusal("is some other file; give another name");
    }
    JsonObject whole;
    try {
      whole = JsonParser.parseString(text).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw refusal("is damaged: it is cut short, or is not JSON");
    }
    if (!new JsonPrimitive(VERSION).equals(whole.get(VERSION_KEY))) {
      throw refusal("is not of format version " + VERSION + ", the only one that this Belay reads");
    }
    if (whole.get("content") instanceof JsonObject content
        && new JsonPrimitive(digest(content.toString())).equals(whole.get("sha256"))) {
      return Optional.of(content);
    }
    throw refusal("is damaged: its checksum does not fit its content");
  }

  /** When this returns, the content survives a loss of power. */
  void write(JsonObject content) {
    String text = content.toString();
    byte[] bytes =
        ("{\""
                + VERSION_KEY
                + "\":"
                + VERSION
                + ",\"sha256\":\""
                + digest(text)
                + "\",\"content\":"
                + text
                + "}\n")
            .getBytes(UTF_8);
    if (bytes.length > MOST_BYTES) {
      throw refusal("would be over 64 MB");
    }
    Path draft = beside(path, "draft");
    try {
      Files.write(
          draft,
          bytes,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.WRITE,
          StandardOpenOption.DSYNC);
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      try (FileChannel folder = FileChannel.open(path.getParent())) {
        folder.force(true);
      }
    } catch (IOException e) {
      throw refusal("cannot be written: " + causeOf(e));
    }
  }

  static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has it", e);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("closing the lock of {} failed", name, e);
    }
  }
}
