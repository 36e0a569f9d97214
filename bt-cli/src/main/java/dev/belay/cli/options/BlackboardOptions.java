package dev.belay.cli.options;

import dev.belay.cli.process.BadInput;
import dev.belay.core.TreeOptions;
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

  public TreeOptions.Builder applyTo(TreeOptions.Builder options) {
    values.forEach(
        (key, value) -> {
          // Such a key would be set, but no port could ever read it.
          if (!key.matches("[^\\s{}@]([^{}]*[^\\s{}:])?")) {
            throw new BadInput(
                "--set: \"" + key + "\" is not a key: write KEY=VALUE, with no braces, @ or :=");
          }
          options.setLiteral(key, value);
        });
    return options;
  }
}
