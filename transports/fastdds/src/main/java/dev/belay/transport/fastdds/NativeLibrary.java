package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.UnpackedLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads the bridge, once for its class loader. */
final class NativeLibrary {
  /** Names a copy of the bridge to load in place of the one in the jar. */
  static final String PROPERTY = "belay.fastdds.library";

  private static final String NAME = "libbelay_fastdds.so";

  private static boolean loaded;

  @SuppressWarnings("unused") // It only has to stay reachable.
  private static @Nullable UnpackedLibrary unpacked;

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
          "cannot unpack the Fast DDS bridge " + UnpackedLibrary.explain(e.toString()), e);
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
      return "cannot run the Fast DDS bridge " + UnpackedLibrary.explain(cause);
    }
    return "cannot load the native library of the Fast DDS bridge: " + cause;
  }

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
      unpacked = UnpackedLibrary.of(library);
      return unpacked.path();
    }
  }
}
