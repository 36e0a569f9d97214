package dev.belay.cli.commands;

import dev.belay.cli.options.NodeOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Palette;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the nodes and their ports.", sortOptions = false)
public final class NodesCommand implements Subcommand {
  @Parameters(paramLabel = "ID", description = "List only these nodes.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--xml",
      description = "Print a palette for Groot2, without the nodes that Groot2 already has.")
  private boolean xml;

  @Option(names = "--markdown", description = "Print a reference page.")
  private boolean markdown;

  @Mixin private NodeOptions nodes = new NodeOptions();

  @Override
  public int execute(Invocation invocation) {
    if (xml && markdown) {
      throw new BadInput("give --xml or --markdown, not both");
    }
    List<NodeType> types = chosen(nodes.withoutRobot(invocation).registry());
    if (xml) {
      invocation.out().print(Palette.toXml(types));
    } else {
      invocation.out().print(markdown ? NodeReference.markdown(types) : NodeReference.text(types));
    }
    invocation.out().flush();
    return ExitStatus.SUCCESS;
  }

  private List<NodeType> chosen(NodeRegistry registry) {
    if (ids.isEmpty()) {
      return registry.types().stream().filter(type -> !(xml && type.isBuiltIn())).toList();
    }
    return ids.stream()
        .map(id -> registry.find(id).orElseThrow(() -> unknown(id, registry)))
        .toList();
  }

  private static BadInput unknown(String id, NodeRegistry registry) {
    var unknown =
        NodeConfigException.unknown(
            "node", id, registry.types().stream().map(NodeType::id).toList());
    String suggestion = unknown.suggestion();
    return new BadInput(unknown.getMessage() + (suggestion.isEmpty() ? "" : "; " + suggestion));
  }
}
