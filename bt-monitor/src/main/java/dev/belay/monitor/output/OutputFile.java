package dev.belay.monitor.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A trace's file. It is opened by the first write, since opening a pipe waits for its reader, and
 * so that a tree which does not load leaves the last trace alone. After a failure nothing more is
 * written, but the run goes on.
 */
public final class OutputFile {
  private static final Logger LOG = LoggerFactory.getLogger(OutputFile.class);

  private final Path path;
  private @Nullable OutputStream stream;
  private boolean ended;

  public OutputFile(Path path) {
    this.path = path;
  }

  /** Checks that a file can be written, and that it holds nothing but an earlier trace. */
  public static void check(Path path, String signature) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    String problem = null;
    if (folder == null || Files.isDirectory(path)) {
      problem = "it is a folder";
    } else if (!Files.isDirectory(folder)) {
      problem = "there is no folder " + folder;
    } else if (!Files.isWritable(Files.exists(path) ? path : folder)) {
      problem = "permission denied";
    } else if (Files.isRegularFile(path) && !mayBeginWith(path, signature)) {
      problem = "it exists and is not a trace; remove it or choose another name";
    }
    if (problem != null) {
      throw new IOException("cannot write the trace " + path + ": " + problem);
    }
  }

  /** A crash may have cut the signature short. */
  private static boolean mayBeginWith(Path path, String signature) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return signature.startsWith(new String(in.readNBytes(signature.length()), UTF_8));
    }
  }

  /** Appends; a failure is logged. */
  public void write(byte[] bytes) {
    try {
      if (stream == null && !ended) {
        stream = new BufferedOutputStream(new FileOutputStream(path.toFile()), 1 << 16);
      }
      if (stream != null) {
        stream.write(bytes);
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  public void flush() {
    try {
      if (stream != null) {
        stream.flush();
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  public void close() {
    OutputStream open = stream;
    stream = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      fail(e);
    }
    ended = true;
  }

  private void fail(IOException e) {
    if (!ended) {
      ended = true;
      LOG.error("the trace {} stops here, and the run goes on: {}", path, e.getMessage());
      close();
    }
  }
}
