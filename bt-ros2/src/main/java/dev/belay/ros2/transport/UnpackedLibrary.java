package dev.belay.ros2.transport;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channel;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A native library from a jar, in a file that has no name, so that not even a kill leaves it
 * behind.
 *
 * @param path what to give {@link System#load}
 * @param file keep it open and reachable once it is loaded, or the dynamic linker would mistake the
 *     next library with the same file descriptor for this one
 */
public record UnpackedLibrary(Path path, Channel file) {
  /** The end of a message that says that a library cannot be unpacked or run. */
  public static String explain(String cause) {
    return "in %s (%s): set java.io.tmpdir to a folder that is writable and not mounted noexec"
        .formatted(folder(), cause);
  }

  private static String folder() {
    return System.getProperty("java.io.tmpdir");
  }

  /** Copies a library to the temporary folder. */
  public static UnpackedLibrary of(InputStream library) throws IOException {
    // Files.createTempFile would first seed a SecureRandom, which is slow.
    String name = "belay-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".so";
    // On Linux, DELETE_ON_CLOSE unlinks the file as soon as it is open.
    SeekableByteChannel file =
        Files.newByteChannel(
            Path.of(folder(), name),
            Set.of(CREATE_NEW, WRITE, DELETE_ON_CLOSE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      library.transferTo(Channels.newOutputStream(file));
      return new UnpackedLibrary(descriptorOf(name), file);
    } catch (IOException e) {
      file.close();
      throw e;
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
