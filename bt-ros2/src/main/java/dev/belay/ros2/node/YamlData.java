package dev.belay.ros2.node;

import dev.belay.core.value.Data;
import dev.belay.ros2.text.DataBuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads one YAML document of any shape. It gives no scalar a type, so each keeps its text. */
final class YamlData {
  private static final Pattern NO_VALUE = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern SEPARATING_TABS =
      Pattern.compile("(?m)(?<=[-:,\\[{])[ \\t]++|(?<![ \\t])[ \\t]++(?=#|$)");

  private final DataBuilder data = new DataBuilder();
  private final Map<String, DataBuilder.Part> anchors = new HashMap<>();

  /** The anchor of each list or map that has not ended. */
  private final Deque<Optional<String>> open = new ArrayDeque<>();

  private boolean ended;

  private YamlData() {}

  /** Throws {@link IllegalArgumentException} with the cause and its line. */
  static Data parse(String text) {
    try {
      try {
        return new YamlData().read(text);
      } catch (MarkedYamlEngineException e) {
        // YAML allows a tab between words, and this parser does not.
        if (text.indexOf('\t') < 0) {
          throw e;
        }
        return new YamlData()
            .read(SEPARATING_TABS.matcher(text).replaceAll(gap -> gap.group().replace('\t', ' ')));
      }
    } catch (MarkedYamlEngineException e) {
      String hint =
          text.indexOf('\u00a0') < 0
              ? ""
              : "; the file has a no-break space (U+00A0), which YAML takes for a letter";
      throw refusal(e.getProblemMark(), e.getProblem() + hint, e);
    } catch (YamlEngineException e) {
      throw refusal(Optional.empty(), e.getMessage(), e);
    }
  }

  private Data read(String text) {
    // With a smaller buffer, the parser takes quadratic time over a long scalar.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(DataBuilder.MAX_SIZE)
            .setBufferSize(text.length() + 2)
            .build();
    for (Event event : new Parse(settings).parseString(text)) {
      try {
        take(event);
      } catch (IllegalArgumentException e) {
        throw refusal(event.getStartMark(), e.getMessage(), e);
      }
    }
    return data.result();
  }

  private void take(Event event) {
    if (ended && event instanceof NodeEvent) {
      if (event instanceof ScalarEvent scalar && scalar.getValue().isEmpty()) {
        return;
      }
      throw new IllegalArgumentException("a second document; give each a file of its own");
    }
    switch (event.getEventId()) {
      case MappingStart, SequenceStart -> {
        data.begin(event.getEventId() == Event.ID.MappingStart);
        open.push(anchorOf(event));
        anchorOf(event).ifPresent(anchors::remove);
      }
      case MappingEnd, SequenceEnd -> remember(open.pop(), data.end());
      case Scalar -> scalar((ScalarEvent) event);
      case Alias -> {
        DataBuilder.Part part = anchors.get(((AliasEvent) event).getAlias().getValue());
        if (part == null) {
          throw new IllegalArgumentException("the alias names no value that ends before it");
        }
        data.add(part);
      }
      case DocumentEnd -> ended = true;
      default -> {}
    }
  }

  private void scalar(ScalarEvent scalar) {
    String text = scalar.getValue();
    boolean isBare =
        scalar.isPlain() && !scalar.getTag().orElse("").equals("tag:yaml.org,2002:str");
    if (!data.wantsKey()) {
      remember(
          anchorOf(scalar),
          data.scalar(isBare && NO_VALUE.matcher(text).matches() ? null : text, isBare));
    } else if (isBare && text.equals("<<")) {
      throw new IllegalArgumentException("YAML 1.2 has no merge key <<; write the fields out");
    } else {
      data.key(text);
    }
  }

  private void remember(Optional<String> anchor, DataBuilder.Part part) {
    anchor.ifPresent(name -> anchors.put(name, part));
  }

  private static Optional<String> anchorOf(Event event) {
    return ((NodeEvent) event).getAnchor().map(Anchor::getValue);
  }

  private static IllegalArgumentException refusal(
      Optional<Mark> mark, @Nullable String problem, Exception cause) {
    return new IllegalArgumentException(
        "YAML" + mark.map(at -> " at line " + (at.getLine() + 1)).orElse("") + ": " + problem,
        cause);
  }
}
