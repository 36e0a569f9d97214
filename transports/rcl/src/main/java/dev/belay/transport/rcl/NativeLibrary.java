package dev.belay.transport.rcl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.UnpackedLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads the bridge, once for its class loader. */
final class NativeLibrary {
  private static final String FOLDER = "linux-" + System.getProperty("os.arch") + "/";

  private static @Nullable UnpackedLibrary loaded;

  private NativeLibrary() {}

  static Optional<String> whyUnavailable() {
    try (InputStream version = NativeLibrary.class.getResourceAsStream(FOLDER + "rcl-version")) {
      return new Installation(System.getenv())
          .whyNot(
              version == null
                  ? Optional.empty()
                  : Optional.of(new String(version.readAllBytes(), UTF_8).strip()));
    } catch (IOException e) {
      return Optional.of("cannot read the rcl transport's jar: " + e);
    }
  }

  /** Returns the RMW that librcl has chosen. */
  static synchronized Middleware load() {
    if (loaded == null) {
      Optional<String> why = whyUnavailable();
      if (why.isPresent()) {
        throw new TransportException(why.get());
      }
      try (InputStream library =
          NativeLibrary.class.getResourceAsStream(FOLDER + "libbelay_rcl.so")) {
        UnpackedLibrary copy = UnpackedLibrary.of(requireNonNull(library));
        loadOrClose(copy);
        loaded = copy;
      } catch (IOException e) {
        throw new TransportException(
            "cannot unpack the rcl bridge " + UnpackedLibrary.explain(e.toString()), e);
      }
    }
    return Middleware.of(Bridge.rows(Bridge.middleware(), 3).get(0));
  }

  private static void loadOrClose(UnpackedLibrary copy) throws IOException {
    try {
      System.load(copy.path().toString());
    } catch (UnsatisfiedLinkError e) {
      copy.file().close();
      String cause = String.valueOf(e.getMessage()).replaceAll("/proc/\\S+: ", "");
      throw new TransportException(
          cause.contains("failed to map segment")
              ? "cannot run the rcl bridge " + UnpackedLibrary.explain(cause)
              : "cannot load the rcl bridge (" + cause + "): source ROS 2's setup file",
          e);
    }
  }
}
