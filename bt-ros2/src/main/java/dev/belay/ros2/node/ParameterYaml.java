package dev.belay.ros2.node;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads parameter files and {@code -p} values, with the types that rcl gives their scalars. */
final class ParameterYaml {
  /** Receives each parameter in the file's order. */
  @FunctionalInterface
  interface Sink {
    void put(String nodePattern, String name, GivenParameter parameter);
  }

  private static final Logger LOG = LoggerFactory.getLogger(ParameterYaml.class);

  private static final int MAX_BYTES = 3 << 20;
  private static final int MAX_NAME_LENGTH = 1024;
  private static final String PARAMETERS = "ros__parameters";
  private static final Pattern NODES = Pattern.compile("(/(\\*\\*?|" + RemapRule.TOKEN + "))++");
  private static final Pattern AFTER_INDENT = Pattern.compile("\\S.*+");
  private static final Pattern TRUE = Pattern.compile("[Yy]|[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON");
  private static final Pattern FALSE = Pattern.compile("[Nn]|[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF");
  private static final Pattern INTEGER =
      Pattern.compile("[-+]?(0[0-7]{0,21}|[1-9][0-9]{0,17}|0[xX]\\p{XDigit}{1,15})");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?([0-9]++\\.?+[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");

  private final Iterator<Event> events;
  private final String source;
  private final boolean isFile;
  private Event event;

  private ParameterYaml(Iterable<Event> events, String source, boolean isFile) {
    this.events = events.iterator();
    this.source = source;
    this.isFile = isFile;
    this.event = this.events.next();
  }

  static void readFile(Path file, Sink sink) {
    try (InputStream in = Files.newInputStream(file)) {
      new ParameterYaml(parse(textOf(in, file)), file.toString(), true).readDocuments(sink);
    } catch (NoSuchFileException e) {
      throw new RosArgumentException("the parameter file " + file + " does not exist", e);
    } catch (CharacterCodingException e) {
      throw new RosArgumentException(file + ": cannot be read as YAML: save it as UTF-8", e);
    } catch (IOException e) {
      throw new RosArgumentException("cannot read the parameter file " + file + " (" + e + ")", e);
    } catch (YamlEngineException e) {
      throw notYaml(file.toString(), true, e);
    }
  }

  /** The value of {@code -p name:=text}. */
  static GivenParameter readValue(String text, String source) {
    try {
      ParameterYaml yaml = new ParameterYaml(parse(text), source, false);
      if (yaml.next() != Event.ID.DocumentStart) {
        throw yaml.error("the value is missing");
      }
      yaml.next();
      return yaml.parameter(source, false);
    } catch (YamlEngineException e) {
      throw notYaml(source, false, e);
    }
  }

  private static String textOf(InputStream in, Path file) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new RosArgumentException(file + " exceeds the limit of " + (MAX_BYTES >> 20) + " MB");
    }
    var text = new StringWriter();
    new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    return text.toString();
  }

  private static Iterable<Event> parse(String text) {
    // YAML and ROS take a tab for a space, except as indentation. This parser accepts no tabs.
    String spaced =
        AFTER_INDENT
            .matcher(text)
            .replaceAll(line -> Matcher.quoteReplacement(line.group().replace('\t', ' ')));
    return new Parse(LoadSettings.builder().setCodePointLimit(MAX_BYTES).build())
        .parseString(spaced);
  }

  private static RosArgumentException notYaml(
      String source, boolean isFile, YamlEngineException e) {
    if (e instanceof MarkedYamlEngineException marked) {
      String where = isFile ? source + line(marked.getProblemMark()) : source;
      return new RosArgumentException(where + ": not valid YAML: " + marked.getProblem(), e);
    }
    return new RosArgumentException(source + ": cannot be read as YAML: " + e.getMessage(), e);
  }

  private static String line(Optional<Mark> mark) {
    return mark.map(at -> ":" + (at.getLine() + 1)).orElse("");
  }

  private Event.ID next() {
    event = events.next();
    if (event.getEventId() == Event.ID.Alias) {
      throw error("ROS 2 does not allow YAML aliases in parameters");
    }
    return event.getEventId();
  }

  private void readDocuments(Sink sink) {
    if (next() != Event.ID.DocumentStart) {
      LOG.warn("the parameter file {} is empty", source);
    }
    for (; event.getEventId() == Event.ID.DocumentStart; next()) {
      if (next() == Event.ID.MappingStart) {
        readNodes("", sink);
      } else if (!isEmptyScalar()) {
        throw error("expected a node's name or /**, with " + PARAMETERS + " under it");
      }
      next();
    }
  }

  /** Each level of keys above {@code ros__parameters} adds to the node's name. */
  private void readNodes(String path, Sink sink) {
    while (next() != Event.ID.MappingEnd) {
      String key = key(path);
      if (!key.equals(PARAMETERS)) {
        String where = where();
        if (next() != Event.ID.MappingStart) {
          throw new RosArgumentException(
              where
                  + ": \""
                  + key
                  + "\" must stand under "
                  + PARAMETERS
                  + " (two underscores), itself under a node's name");
        }
        readNodes(path.replaceFirst("/$", "") + (key.startsWith("/") ? key : "/" + key), sink);
      } else if (!NODES.matcher(path).matches()) {
        throw error(
            path.isEmpty()
                ? PARAMETERS + " must stand under a node's name or /**"
                : "\"" + path + "\" is not a node's name");
      } else if (next() == Event.ID.MappingStart) {
        readParameters(path, "", sink);
      } else if (!isEmptyScalar()) {
        refuseNoBreakSpace();
        throw error("expected \"name: value\" lines under " + PARAMETERS);
      }
    }
  }

  private void readParameters(String nodes, String prefix, Sink sink) {
    while (next() != Event.ID.MappingEnd) {
      String name = prefix + key(prefix);
      String where = where();
      if (next() == Event.ID.MappingStart) {
        readParameters(nodes, name + ".", sink);
      } else if (isEmptyScalar()) {
        throw new RosArgumentException(where + ": " + name + " has no value");
      } else {
        sink.put(nodes, name, parameter(where, nodes.contains("*")));
      }
    }
  }

  private String key(String above) {
    if (!(event instanceof ScalarEvent scalar) || scalar.getValue().isEmpty()) {
      throw error("expected a name");
    }
    refuseNoBreakSpace();
    // This bounds the nesting too.
    if (above.length() + scalar.getValue().length() > MAX_NAME_LENGTH) {
      throw error("a name, with those above it, is longer than " + MAX_NAME_LENGTH + " characters");
    }
    return scalar.getValue();
  }

  /** Text pasted from a web page has no-break spaces, and YAML reads them as part of a name. */
  private void refuseNoBreakSpace() {
    if (event instanceof ScalarEvent scalar && scalar.getValue().indexOf('\u00A0') >= 0) {
      throw error("replace the no-break space (U+00A0) with a plain space");
    }
  }

  private boolean isEmptyScalar() {
    return event instanceof ScalarEvent scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  private GivenParameter parameter(String origin, boolean shared) {
    if (event.getEventId() != Event.ID.SequenceStart) {
      return new GivenParameter(scalar(), ((ScalarEvent) event).getValue(), origin, shared);
    }
    List<Object> items = new ArrayList<>();
    List<String> written = new ArrayList<>();
    while (next() != Event.ID.SequenceEnd) {
      items.add(scalar());
      written.add(((ScalarEvent) event).getValue());
    }
    return new GivenParameter(List.copyOf(items), List.copyOf(written), origin, shared);
  }

  private Object scalar() {
    if (!(event instanceof ScalarEvent scalar)) {
      throw error("a parameter is one value or a flat list of values");
    }
    String text = scalar.getValue();
    if (!scalar.isPlain() || scalar.getTag().orElse("").equals("tag:yaml.org,2002:str")) {
      return text;
    } else if (TRUE.matcher(text).matches()) {
      return true;
    } else if (FALSE.matcher(text).matches()) {
      return false;
    } else if (INTEGER.matcher(text).matches()) {
      return Long.decode(text);
    }
    return DECIMAL.matcher(text).matches() ? Double.valueOf(text) : text;
  }

  private String where() {
    return isFile ? source + line(event.getStartMark()) : source;
  }

  private RosArgumentException error(String problem) {
    return new RosArgumentException(where() + ": " + problem);
  }
}
