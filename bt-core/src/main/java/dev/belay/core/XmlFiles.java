package dev.belay.core;

import dev.belay.core.xml.XmlElement;
import dev.belay.core.xml.XmlException;
import dev.belay.core.xml.XmlReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads one XML document, within the limits, and reports what stops that. */
final class XmlFiles {
  private XmlFiles() {}

  /** The file's text, or null after a report at {@code blamed}. */
  static @Nullable String read(Path file, SourcePosition blamed, Report report) {
    String prefix = blamed.line() == 0 ? "" : "cannot include " + file + ": ";
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
      if (bytes.length <= Limits.FILE_BYTES) {
        return XmlReader.decode(bytes);
      }
      tooLarge(file.toString(), report);
    } catch (NoSuchFileException e) {
      report.fatal(blamed, prefix + "no such file", "");
    } catch (AccessDeniedException e) {
      report.fatal(blamed, prefix + "no permission to read the file", "");
    } catch (IOException e) {
      String cause = Files.isDirectory(file) ? "a folder, not a file" : Messages.causeOf(e);
      report.fatal(blamed, prefix + cause, "");
    } catch (XmlException e) {
      malformed(file.toString(), e, report);
    }
    return null;
  }

  /** The top element, or null after a report. */
  static @Nullable XmlElement parse(String text, String file, int maxElements, Report report) {
    if (text.length() > Limits.FILE_BYTES) {
      tooLarge(file, report);
      return null;
    }
    try {
      return XmlReader.parse(text, Limits.DEPTH, maxElements);
    } catch (XmlException e) {
      malformed(file, e, report);
      return null;
    }
  }

  private static void malformed(String file, XmlException e, Report report) {
    report.fatal(new SourcePosition(file, e.line()), Messages.causeOf(e), e.suggestion());
  }

  private static void tooLarge(String file, Report report) {
    report.fatal(
        new SourcePosition(file, 0),
        "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MB",
        "split it with <include>");
  }
}
