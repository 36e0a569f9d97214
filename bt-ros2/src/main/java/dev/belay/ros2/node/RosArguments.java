package dev.belay.ros2.node;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ROS arguments of a command line: all that follows {@code --ros-args}, up to {@code --} or the
 * end, any number of times. Immutable.
 */
public final class RosArguments {
  private static final Logger LOG = LoggerFactory.getLogger(RosArguments.class);

  private static final Pattern PARAMETER =
      Pattern.compile("(?:(" + RemapRule.TOKEN + "):(?!=))?([\\w./]++):=(.*)", Pattern.DOTALL);

  private final List<String> remaining = new ArrayList<>();
  private final List<RemapRule> rules = new ArrayList<>();

  /** By the pattern of the nodes that they are for, in the order in which the patterns came. */
  private final Map<String, Map<String, GivenParameter>> parameters = new LinkedHashMap<>();

  /** By logger; the empty name holds the default. */
  private final Map<String, LogLevel> levels = new HashMap<>();

  private boolean rosout = true;
  private boolean console = true;
  private String enclave = "";

  private RosArguments() {}

  /**
   * Takes the ROS arguments from a whole command line, and reads the parameter files that they
   * name.
   *
   * @throws RosArgumentException if one is unknown or malformed, or a file is missing or faulty
   */
  public static RosArguments parse(List<String> commandLine) {
    RosArguments arguments = new RosArguments();
    boolean inside = false;
    for (Iterator<String> words = commandLine.iterator(); words.hasNext(); ) {
      String word = words.next();
      if (word.equals("--ros-args")) {
        inside = true;
      } else if (!inside) {
        arguments.remaining.add(word);
      } else if (word.equals("--")) {
        inside = false;
      } else {
        arguments.read(word, words);
      }
    }
    return arguments;
  }

  private void read(String flag, Iterator<String> words) {
    switch (flag) {
      case "-r", "--remap" -> rules.add(RemapRule.parse(operand(flag, words)));
      case "-p", "--param" -> readParameter(operand(flag, words));
      case "--params-file" -> ParameterYaml.readFile(Path.of(operand(flag, words)), this::put);
      case "--log-level" -> readLevel(operand(flag, words));
      case "-e", "--enclave" -> readEnclave(operand(flag, words));
      case "--enable-rosout-logs", "--disable-rosout-logs" -> rosout = flag.startsWith("--enable");
      case "--enable-stdout-logs", "--disable-stdout-logs" -> console = flag.startsWith("--enable");
      // These concern rcl's log files, which Belay does not write.
      case "--log-config-file", "--log-file-name" -> operand(flag, words);
      case "--enable-external-lib-logs", "--disable-external-lib-logs" -> {}
      default ->
          throw new RosArgumentException(
              "unknown ROS argument \""
                  + flag
                  + (flag.contains(":=")
                      ? "\": put -r before a remap rule, and -p before a parameter"
                      : "\": end the ROS arguments with -- before any others"));
    }
  }

  private static String operand(String flag, Iterator<String> words) {
    if (!words.hasNext()) {
      throw new RosArgumentException("the ROS argument " + flag + " needs a value after it");
    }
    return words.next();
  }

  private void readParameter(String text) {
    Matcher rule = PARAMETER.matcher(text);
    if (!rule.matches()) {
      throw new RosArgumentException(
          "\"" + text + "\" is not a parameter: write it as NAME:=VALUE");
    }
    String origin = "-p " + text;
    put(
        rule.group(1) == null ? "/**" : "/" + rule.group(1),
        rule.group(2),
        ParameterYaml.readValue(rule.group(3), origin));
  }

  private void put(String nodePattern, String name, GivenParameter parameter) {
    parameters.computeIfAbsent(nodePattern, key -> new LinkedHashMap<>()).put(name, parameter);
  }

  private void readLevel(String text) {
    int separator = text.indexOf(":=");
    String logger = separator < 0 ? "" : text.substring(0, separator);
    String level = text.substring(separator < 0 ? 0 : separator + 2).toUpperCase(Locale.ROOT);
    if (separator == 0 || !level.matches("DEBUG|INFO|WARN|ERROR|FATAL|UNSET")) {
      throw new RosArgumentException(
          "\""
              + text
              + "\" is not a log level: give debug, info, warn, error or fatal, or LOGGER:=LEVEL");
    }
    if (level.equals("UNSET")) {
      levels.remove(logger);
    } else {
      levels.put(logger, LogLevel.valueOf(level));
    }
  }

  private void readEnclave(String name) {
    if (!name.matches(RemapRule.ABSOLUTE_PATH)) {
      throw new RosArgumentException(
          "\"" + name + "\" is not an enclave: write it like /robot1/belay");
    }
    enclave = name;
  }

  /** The rest of the command line, in order. */
  public List<String> remaining() {
    return List.copyOf(remaining);
  }

  /** The name and namespace of a node that would otherwise be {@code /defaultName}. */
  public NodeName node(String defaultName) {
    String name = replacement(RemapRule.Kind.NODE_NAME, defaultName).orElse(defaultName);
    return new NodeName(replacement(RemapRule.Kind.NAMESPACE, name).orElse("/"), name);
  }

  private Optional<String> replacement(RemapRule.Kind kind, String nodeName) {
    return rules.stream()
        .filter(rule -> rule.kind() == kind && rule.appliesTo(nodeName))
        .map(RemapRule::replacement)
        .findFirst();
  }

  /**
   * The remap rules of the node that {@link #node} gave. An action moves with a rule for its own
   * name, or else with one for its {@code _action/send_goal} service.
   *
   * @throws IllegalArgumentException if a rule's name, once qualified, is too long
   */
  public Remapping remapping(NodeName node) {
    return new RemapTable(node, rules);
  }

  /**
   * The node's parameters: the defaults, with what the arguments set. Nav2's parameters are also
   * taken from what the arguments give {@code bt_navigator} in the same namespace. Warns of names
   * that look misspelled. Any other unknown name may be for a tree, so {@link
   * RosNode#warnOfUnknownParameters} checks it.
   *
   * @throws RosArgumentException if a value does not fit
   */
  public NodeParameters parameters(NodeName node, NodeParameters defaults) {
    Map<String, GivenParameter> all = givenTo(node);
    givenTo(new NodeName(node.namespace(), "bt_navigator"))
        .forEach(
            (name, navigators) -> {
              if (Parameter.named(name).filter(Parameter::isNavigators).isPresent()) {
                all.merge(name, navigators, (own, other) -> own.shared() ? other : own);
              }
            });
    // The navigator's name for tick_period.
    Optional.ofNullable(givenTo(node).get("bt_loop_duration"))
        .filter(given -> !given.shared())
        .ifPresent(given -> all.putIfAbsent("tick_period", given));
    NodeParameters result = defaults;
    for (Map.Entry<String, GivenParameter> entry : all.entrySet()) {
      GivenParameter given = entry.getValue();
      Optional<Parameter> parameter = Parameter.named(entry.getKey());
      if (parameter.isPresent()) {
        try {
          result = parameter.get().setIn(result, given.value());
        } catch (RosArgumentException e) {
          throw new RosArgumentException(given.origin() + ": " + e.getMessage(), e);
        }
      } else {
        nearMiss(entry.getKey(), Parameter.ids())
            .ifPresent(meant -> warnOfUnknown(node, entry.getKey(), given, Optional.of(meant)));
      }
    }
    return result;
  }

  /**
   * Warns of what was given to this node and is neither its own nor among those that its trees
   * declare.
   */
  void warnOfUndeclared(NodeName node, Set<String> declared) {
    givenTo(node)
        .forEach(
            (name, given) -> {
              // A misspelling of one of Belay's own parameters was reported at the start.
              if (!declared.contains(name) && nearMiss(name, Parameter.ids()).isEmpty()) {
                Optional<String> meant = nearMiss(name, declared);
                // A wildcard's parameters may be meant for other nodes.
                if (!given.shared() || meant.isPresent()) {
                  warnOfUnknown(node, name, given, meant);
                }
              }
            });
  }

  private static void warnOfUnknown(
      NodeName node, String name, GivenParameter given, Optional<String> meant) {
    LOG.warn(
        "{}: {} has no parameter \"{}\"{}",
        given.origin(),
        node,
        name,
        meant.map(id -> "; did you mean \"" + id + "\"?").orElse(""));
  }

  private static Optional<String> nearMiss(String name, Collection<String> ids) {
    return ids.stream().filter(id -> isOneSlipFrom(name, id)).findFirst();
  }

  /** One letter added, dropped or changed, or two swapped. Case and separators do not count. */
  private static boolean isOneSlipFrom(String name, String id) {
    String a = name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    String b = id.toLowerCase(Locale.ROOT).replaceAll("[_.]", "");
    int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    if (at < 0) {
      return true;
    }
    String x = a.substring(at);
    String y = b.substring(at);
    return rest(x, 1).equals(y)
        || x.equals(rest(y, 1))
        || rest(x, 1).equals(rest(y, 1))
        || (x.length() > 1 && y.equals("" + x.charAt(1) + x.charAt(0) + rest(x, 2)));
  }

  private static String rest(String text, int skipped) {
    return text.substring(Math.min(skipped, text.length()));
  }

  /** As in rclcpp, a pattern overrides those that first appeared before it. */
  Map<String, GivenParameter> givenTo(NodeName node) {
    Map<String, GivenParameter> given = new LinkedHashMap<>();
    parameters.forEach(
        (pattern, values) -> {
          if (matches(pattern, node)) {
            given.putAll(values);
          }
        });
    return given;
  }

  /** {@code *} stands for one part of the node's name, and {@code **} for any number. */
  private static boolean matches(String pattern, NodeName node) {
    String[] parts = node.toString().substring(1).split("/", -1);
    // Which counts of leading parts the pattern so far can cover. A regex would backtrack.
    BitSet covered = new BitSet();
    covered.set(0);
    for (String step : pattern.substring(1).split("/", -1)) {
      BitSet next = new BitSet();
      for (int count : covered.stream().toArray()) {
        if (step.equals("**")) {
          next.set(count, parts.length + 1);
        } else if (count < parts.length && (step.equals("*") || step.equals(parts[count]))) {
          next.set(count + 1);
        }
      }
      covered = next;
    }
    return covered.get(parts.length);
  }

  /**
   * The least severity that a Java logger of this node should pass. The first that has a level
   * decides: the logger or a dotted parent of it, the node's own logger (such as {@code
   * robot1.belay}) or a parent of it, the plain {@code --log-level}. Empty if none has.
   */
  public Optional<LogLevel> logLevel(NodeName node, String logger) {
    return inheritedLevel(logger)
        .or(() -> inheritedLevel(loggerOf(node)))
        .or(() -> Optional.ofNullable(levels.get("")));
  }

  private Optional<LogLevel> inheritedLevel(String logger) {
    for (int end = logger.length(); end > 0; end = logger.lastIndexOf('.', end - 1)) {
      LogLevel level = levels.get(logger.substring(0, end));
      if (level != null) {
        return Optional.of(level);
      }
    }
    return Optional.empty();
  }

  static String loggerOf(NodeName node) {
    return node.toString().substring(1).replace('/', '.');
  }

  /** False after {@code --disable-stdout-logs}. */
  public boolean logsToConsole() {
    return console;
  }

  boolean logsToRosout() {
    return rosout;
  }

  /**
   * The environment to open a transport with: the given one, with {@code --enclave} added to it.
   */
  public Map<String, String> environment(Map<String, String> given) {
    Map<String, String> environment = new HashMap<>(given);
    if (!enclave.isEmpty()) {
      // As in ROS 2, the variable wins over the argument.
      environment.merge(
          "ROS_SECURITY_ENCLAVE_OVERRIDE", enclave, (old, flag) -> old.isEmpty() ? flag : old);
    }
    return Map.copyOf(environment);
  }
}
