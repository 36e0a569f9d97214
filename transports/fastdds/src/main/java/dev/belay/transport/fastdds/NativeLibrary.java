package dev.belay.transport.fastdds;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.belay.ros2.transport.TransportException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads the bridge, once for its class loader. */
final class NativeLibrary {
  /** Names a copy of the bridge to load in place of the one in the jar. */
  static final String PROPERTY = "belay.fastdds.library";

  private static final String NAME = "libbelay_fastdds.so";

  private static boolean loaded;

  /** Stays open: the dynamic linker would take the next library at its number for this one. */
  @SuppressWarnings("unused")
  private static @Nullable OutputStream unpacked;

  private NativeLibrary() {}

  static synchronized void load() {
    if (loaded) {
      return;
    }
    String given = System.getProperty(PROPERTY, "");
    try {
      System.load((given.isEmpty() ? unpack() : Path.of(given).toAbsolutePath()).toString());
      loaded = true;
    } catch (IOException e) {
      throw new TransportException(
          "cannot unpack the Fast DDS bridge in "
              + temporaryFolder()
              + " ("
              + e
              + ")"
              + tmpdirHint(),
          e);
    } catch (UnsatisfiedLinkError e) {
      throw new TransportException(explain(String.valueOf(e.getMessage())), e);
    }
  }

  /** Turns the dynamic linker's complaint into a cause and a remedy. */
  static String explain(String linkError) {
    Matcher missing = Pattern.compile("(\\S+): cannot open shared object file").matcher(linkError);
    if (missing.find()) {
      return "the native library "
          + missing.group(1)
          + " is missing: install the Fast DDS that Belay was built with, or build Belay on this"
          + " machine";
    }
    String cause = linkError.replaceAll("/proc/\\S+: ", "");
    if (cause.contains("failed to map segment")) {
      return "cannot run the Fast DDS bridge from " + temporaryFolder() + tmpdirHint();
    }
    return "cannot load the native library of the Fast DDS bridge: " + cause;
  }

  private static String temporaryFolder() {
    return System.getProperty("java.io.tmpdir");
  }

  private static String tmpdirHint() {
    return ": set java.io.tmpdir to a folder that is writable and not mounted noexec";
  }

  /** Copies the library to a file that has no name, so that not even a kill leaves it behind. */
  private static Path unpack() throws IOException {
    String platform =
        System.getProperty("os.name").toLowerCase(Locale.ROOT)
            + "-"
            + System.getProperty("os.arch");
    try (InputStream library = NativeLibrary.class.getResourceAsStream(platform + "/" + NAME)) {
      if (library == null) {
        throw new TransportException(
            "this build of Belay has no native library for "
                + platform
                + ": build it on the Linux machine that it is to run on");
      }
      // Files.createTempFile would first seed a SecureRandom, which is slow.
      String name = Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-" + NAME;
      // On Linux, DELETE_ON_CLOSE unlinks the file as soon as it is open.
      OutputStream out =
          Channels.newOutputStream(
              Files.newByteChannel(
                  Path.of(temporaryFolder(), name),
                  Set.of(CREATE_NEW, WRITE, DELETE_ON_CLOSE),
                  PosixFilePermissions.asFileAttribute(
                      PosixFilePermissions.fromString("rw-------"))));
      unpacked = out;
      library.transferTo(out);
      return descriptorOf(name);
    }
  }

  private static Path descriptorOf(String name) throws IOException {
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        try {
          if (Files.readSymbolicLink(descriptor).toString().contains(name)) {
            return descriptor;
          }
        } catch (NoSuchFileException closedMeanwhile) {
          // Another thread's file.
        }
      }
    }
    throw new IOException("/proc/self/fd does not list it");
  }
}
