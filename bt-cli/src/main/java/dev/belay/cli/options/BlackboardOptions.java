package dev.belay.cli.options;

import dev.belay.cli.process.BadInput;
import dev.belay.core.TreeOptions;
import dev.belay.core.value.Data;
import dev.belay.ros2.node.DataFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The values that a tree starts with. */
public final class BlackboardOptions {
  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Put a value on the blackboard, written as in a port.")
  private Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "--set-file",
      paramLabel = "KEY=FILE",
      description = "Put the map or list in a JSON or YAML file on the blackboard.")
  private Map<String, Path> files = new LinkedHashMap<>();

  /** Each file is read once, so that all missions of a server get what was checked at its start. */
  private final Map<Path, Data> read = new HashMap<>();

  public synchronized TreeOptions.Builder applyTo(TreeOptions.Builder options) {
    values.forEach((key, value) -> options.setLiteral(checked(key, "--set", "VALUE"), value));
    files.forEach(
        (key, file) -> {
          if (values.containsKey(key)) {
            throw new BadInput("both --set and --set-file give the key \"" + key + "\"");
          }
          options.set(
              checked(key, "--set-file", "FILE"),
              read.computeIfAbsent(file, BlackboardOptions::dataIn));
        });
    return options;
  }

  private static String checked(String key, String option, String operand) {
    // Such a key would be set, but no port could ever read it.
    if (!key.matches("[^\\s{}@]([^{}]*[^\\s{}:])?")) {
      throw new BadInput(
          "%s: \"%s\" is not a key: write KEY=%s, with no braces, @ or :="
              .formatted(option, key, operand));
    }
    return key;
  }

  private static Data dataIn(Path file) {
    try {
      return DataFile.read(file);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--set-file: " + e.getMessage(), e);
    }
  }
}
