package dev.belay.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.belay.monitor.groot2.BtLog;
import dev.belay.monitor.page.Page;
import dev.belay.monitor.trace.TraceWriter;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Makes a trace into one HTML file that needs no server and no network. */
public final class Report {
  /** A browser holds all of a trace in memory. */
  private static final long MOST_BYTES = 512L << 20;

  private static final int LONGEST_FIRST_LINE = 64 << 20;

  /** How the reports of every release begin. */
  private static final Pattern START =
      Pattern.compile(
          "(?s)<!DOCTYPE html>.*<title>Belay</title>\\s*<meta http-equiv=\"Content-Security-Policy\"");

  private static final int LONGEST_START = 512;

  private Report() {}

  /**
   * Writes the report. The trace may have been cut short anywhere after its first line, or may
   * still be growing. An earlier report is replaced, and any other file is refused.
   *
   * @throws IOException with a message for the user. If either file is refused, nothing is written.
   */
  public static void write(Path trace, Path report) throws IOException {
    byte[] packed = pack(trace);
    if (Files.exists(report) && Files.isSameFile(trace, report)) {
      throw new IOException("the report would overwrite the trace " + trace);
    }
    if (Files.isRegularFile(report) && !isEmptyOrReport(report)) {
      throw new IOException(
          report + " exists and is not a report; remove it or choose another name");
    }
    Page page = Page.assemble();
    try (OutputStream out = new FileOutputStream(report.toFile())) {
      out.write(page.beforeTrace().getBytes(UTF_8));
      out.write(Base64.getEncoder().encode(packed));
      out.write(page.afterTrace().getBytes(UTF_8));
    }
  }

  private static boolean isEmptyOrReport(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      String start = new String(in.readNBytes(LONGEST_START), UTF_8);
      return start.isEmpty() || START.matcher(start).lookingAt();
    }
  }

  private static byte[] pack(Path trace) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (InputStream in = new BufferedInputStream(new FileInputStream(trace.toFile()));
        OutputStream out = new GZIPOutputStream(packed)) {
      byte[] first = firstLine(in);
      Optional<String> problem = problemWith(new String(first, UTF_8));
      if (problem.isPresent()) {
        throw new IOException(trace + " " + problem.get());
      }
      out.write(first);
      // A pipe has no size, so the bytes are counted too.
      long size = Files.size(trace);
      long copied = first.length;
      byte[] chunk = new byte[1 << 16];
      for (int read = in.read(chunk); read >= 0 && size <= MOST_BYTES; read = in.read(chunk)) {
        out.write(chunk, 0, read);
        copied += read;
        size = Math.max(size, copied);
      }
      if (size > MOST_BYTES) {
        throw new IOException(
            trace + " is over 512 MiB; report on a part, such as that from `head -c 500M`");
      }
    }
    return packed.toByteArray();
  }

  /** The first line, with its line break if it has one. */
  private static byte[] firstLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      line.write(next);
      if (next == '\n' || line.size() == LONGEST_FIRST_LINE) {
        break;
      }
    }
    return line.toByteArray();
  }

  private static Optional<String> problemWith(String firstLine) {
    if (firstLine.isEmpty()) {
      return Optional.of("is empty");
    }
    if (firstLine.startsWith(BtLog.SIGNATURE)) {
      return Optional.of("is in Groot2's format; a report needs a trace that is not named .btlog");
    }
    JsonObject header = new JsonObject();
    try {
      if (JsonParser.parseString(firstLine) instanceof JsonObject object) {
        header = object;
      }
    } catch (JsonParseException e) {
      if (firstLine.contains(TraceWriter.FORMAT)) {
        return Optional.of("is cut short or damaged in its first line, which holds the tree");
      }
    }
    if (!new JsonPrimitive(TraceWriter.FORMAT).equals(header.get("format"))) {
      return Optional.of("is not a trace: it does not begin as --trace writes one, in UTF-8");
    }
    JsonElement version = header.get("version");
    return new JsonPrimitive(TraceWriter.VERSION).equals(version)
        ? Optional.empty()
        : Optional.of(
            "has format version %s, and this Belay reads version %s"
                .formatted(version, TraceWriter.VERSION));
  }
}
