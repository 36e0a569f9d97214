package dev.belay.core.load;

import dev.belay.core.text.Wording;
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

/** Reads one XML document, within the limits, and reports why if it cannot. */
public final class XmlFiles {
  private XmlFiles() {}

  /** The file's text, or null after a report at {@code blamed}. */
  public static @Nullable String read(Path file, Place blamed, Findings findings) {
    String prefix = blamed.line() == 0 ? "" : "cannot include " + file + ": ";
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
      if (bytes.length <= Limits.FILE_BYTES) {
        return XmlReader.decode(bytes);
      }
      tooLarge(file.toString(), findings);
    } catch (NoSuchFileException e) {
      findings.fatal(blamed, prefix + "no such file", "");
    } catch (AccessDeniedException e) {
      findings.fatal(blamed, prefix + "no permission to read the file", "");
    } catch (IOException e) {
      String cause = Files.isDirectory(file) ? "a folder, not a file" : Wording.causeOf(e);
      findings.fatal(blamed, prefix + cause, "");
    } catch (XmlException e) {
      malformed(file.toString(), e, findings);
    }
    return null;
  }

  /** The top element, or null after a report. */
  public static @Nullable XmlElement parse(String text, String file, Findings findings) {
    if (text.length() > Limits.FILE_BYTES) {
      tooLarge(file, findings);
      return null;
    }
    try {
      return XmlReader.parse(text, Limits.DEPTH, Limits.ELEMENTS);
    } catch (XmlException e) {
      malformed(file, e, findings);
      return null;
    }
  }

  private static void malformed(String file, XmlException e, Findings findings) {
    findings.fatal(new Place(file, e.line()), Wording.causeOf(e), e.suggestion());
  }

  private static void tooLarge(String file, Findings findings) {
    findings.fatal(
        new Place(file, 0),
        "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MB",
        "split it with <include>");
  }
}
