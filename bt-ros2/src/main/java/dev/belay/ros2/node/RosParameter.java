package dev.belay.ros2.node;

import dev.belay.core.BlackboardEntry;
import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.value.Converter;
import dev.belay.core.value.Data;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code RosParameter}: declares a parameter of the ROS node at load, and writes its value in each
 * tick. In a tree whose options are not from {@link RosNode#configure}, it writes the default.
 */
public final class RosParameter extends Leaf {
  private static final Input<String> PARAMETER =
      Port.input("parameter", String.class, "The parameter's name").required();
  private static final Input<String> DEFAULT =
      Port.input("default", String.class, "The value to use if the ROS arguments give none");
  private static final Input<String> VALUE_TYPE =
      Port.input(
          "type",
          String.class,
          "bool, int, double or string, with [] for a list. If it is not given, the"
              + " default value decides");
  private static final Input<String> DESCRIPTION =
      Port.input("description", String.class, "The text that ros2 param describe shows");
  private static final Output<Object> VALUE =
      Port.output("value", Object.class, "The current value of the parameter");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("RosParameter", RosParameter::new)
          .withDescription("Declares a ROS parameter, and writes its current value")
          .withPorts(PARAMETER, DEFAULT, VALUE_TYPE, DESCRIPTION, VALUE);

  private final String name;
  private final DeclaredParameters parameters;
  private final BlackboardEntry target;

  private RosParameter(NodeConfig config) {
    super(config);
    name = literal(PARAMETER).orElseThrow(() -> NodeConfigException.missing(PARAMETER)).strip();
    if (!name.matches("[\\w/][\\w./]*+")) {
      throw new NodeConfigException(
          "\"" + name + "\" cannot name a parameter", "use letters, digits, _ and dots");
    }
    if (Parameter.named(name).isPresent()) {
      throw new NodeConfigException(name + " is a parameter of Belay's own", "choose another name");
    }
    target =
        config.entryToWrite(
            config
                .keyOf(VALUE)
                .orElseThrow(
                    () ->
                        new NodeConfigException(
                            "value must be a {key}", "add value=\"{" + name + "}\"")));
    DeclaredParameters.Declared declared = declaration();
    Optional<DeclaredParameters> ofNode = config.options().service(DeclaredParameters.class);
    parameters =
        ofNode.orElseGet(
            () ->
                config.treeLocal(DeclaredParameters.class, () -> new DeclaredParameters(Map.of())));
    // A check that has no ROS node cannot know what a run will be given.
    if (ofNode.isPresent() || declared.defaultValue() != null || !config.isCheckOnly()) {
      parameters.declare(declared);
    }
  }

  private DeclaredParameters.Declared declaration() {
    Optional<String> usual = literal(DEFAULT);
    DeclaredType type =
        literal(VALUE_TYPE)
            .filter(id -> !id.isBlank())
            .map(id -> DeclaredType.named(id.strip()))
            .orElseGet(() -> DeclaredType.of(usual.orElse("").strip()));
    Converter converter = config().converter();
    Object value =
        usual
            // An editor saves a port that was left blank as empty text.
            .filter(text -> !text.isEmpty() || type.isList() || type == DeclaredType.STRING)
            .<Object>map(
                text ->
                    type.isList()
                        ? converter.convertList(text, type.element)
                        : converter.convert(text, type.element))
            .orElse(null);
    return new DeclaredParameters.Declared(name, type, value, literal(DESCRIPTION).orElse(""));
  }

  private Optional<String> literal(Input<String> port) {
    if (config().keyOf(port).isPresent()) {
      throw new NodeConfigException(
          port.name() + " cannot be a {key}", "a parameter is declared at load");
    }
    return readOptional(port);
  }

  @Override
  protected Status tick() {
    Object value = parameters.find(name).orElseThrow().value();
    if (value instanceof List<?> list) {
      target.copyIn(Data.list(list.stream().map(item -> new Data.Bare(item.toString())).toList()));
    } else {
      target.setLiteral(value.toString());
    }
    return Status.SUCCESS;
  }
}
