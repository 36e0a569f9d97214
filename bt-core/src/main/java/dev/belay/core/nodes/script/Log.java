package dev.belay.core.nodes.script;

import dev.belay.core.CompiledScript;
import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.text.Wording;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a line to the log. */
public final class Log extends Leaf {
  private static final Logger LOG = LoggerFactory.getLogger(Log.class);
  private static final int LONGEST_LINE = 10_000;
  private static final Pattern KEY_IN_TEXT = Pattern.compile("\\{[\\w.@]++}");

  private static final Input<Object> MESSAGE =
      Port.input("message", Object.class, "The text, or a {key} of any type");
  private static final Input<String> CODE =
      Port.input(
          "code",
          String.class,
          "Instead of message, a script that gives the text, such as 'pick ' .. i");
  private static final Input<String> LEVEL =
      Port.input("level", String.class, "debug, info, warn or error").withDefault("info");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("Log", Log::new)
          .withDescription("Writes a line to the log, and succeeds.")
          .withPorts(MESSAGE, CODE, LEVEL);

  private final @Nullable ScriptPort code;

  private Log(NodeConfig config) {
    super(config);
    if (config.isGiven(MESSAGE) && config.isGiven(CODE)) {
      throw new NodeConfigException("has both a message and code", "give one of them");
    }
    // The loader reports any other port, which may be that of a user's own Log.
    if (Set.of(LEVEL.name()).containsAll(config.ports().keySet())) {
      throw NodeConfigException.missing(MESSAGE);
    }
    code = config.isGiven(CODE) ? new ScriptPort(config, CODE) : null;
    config.checkAtLoad(LEVEL, Log::writerFor);
    if (config.keyOf(MESSAGE).isEmpty()
        && KEY_IN_TEXT.matcher(config.attribute(MESSAGE.name()).orElse("")).find()) {
      config.warn(
          "a {key} inside a message is not replaced by its value", "write code=\"'text ' .. key\"");
    }
  }

  private static Consumer<String> writerFor(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "debug" -> LOG::debug;
      case "info", "" -> LOG::info;
      case "warn", "warning" -> LOG::warn;
      case "error" -> LOG::error;
      default ->
          throw new IllegalArgumentException(
              Wording.quote(name) + " is not debug, info, warn or error");
    };
  }

  @Override
  protected Status tick() {
    CompiledScript script = code == null ? null : code.current();
    String text = script != null ? script.text() : message();
    String line = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text;
    writerFor(read(LEVEL)).accept(Wording.oneLine(line));
    return Status.SUCCESS;
  }

  /** A log line must not fail a mission, so a key with no value is logged as having none. */
  private String message() {
    Optional<String> key = config().keyOf(MESSAGE);
    if (key.isEmpty()) {
      return readOptional(MESSAGE).map(Object::toString).orElse("");
    }
    return config().entryToRead(key.get()).text().orElse("{" + key.get() + "} has no value");
  }
}
