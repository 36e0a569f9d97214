package dev.belay.ros2.node;

import dev.belay.core.value.Data;
import dev.belay.ros2.text.DataBuilder;
import dev.belay.ros2.text.JsonData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a file as a value for a blackboard. */
public final class DataFile {
  private DataFile() {}

  /**
   * Reads a map or a list: as JSON if the name ends in {@code .json}, and otherwise as YAML.
   *
   * @throws IllegalArgumentException with the file and the cause, if it is missing, faulty or past
   *     a limit
   */
  public static Data read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(DataBuilder.MAX_SIZE + 1);
      DataBuilder.checkSize(bytes.length);
      var text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
          ? JsonData.parse(text.toString())
          : YamlData.parse(text.toString());
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + causeOf(e, file), e);
    }
  }

  private static String causeOf(Exception error, Path file) {
    if (error instanceof NoSuchFileException) {
      return "no such file";
    }
    if (error instanceof AccessDeniedException) {
      return "no permission to read the file";
    }
    if (error instanceof CharacterCodingException) {
      return "its encoding is unknown; save it as UTF-8";
    }
    return Files.isDirectory(file) ? "a folder, not a file" : String.valueOf(error.getMessage());
  }
}
