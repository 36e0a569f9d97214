package dev.belay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.core.TreeDocument;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run a mission on the simulated robot, and watch a halt cancel its goals.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
final class DemoCommand implements Callable<Integer> {
  @Mixin private MissionOptions options = new MissionOptions();

  private final Invocation invocation;

  DemoCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException {
    String xml;
    try (InputStream tree = requireNonNull(DemoCommand.class.getResourceAsStream("demo.xml"))) {
      xml = new String(tree.readAllBytes(), UTF_8);
    }
    Catalog catalog = options.nodes.withoutRobot(invocation);
    return Session.run(
        invocation,
        Session.NODE_NAME,
        session -> {
          if (!options.quiet) {
            session
                .terminal()
                .out("A simulated robot runs examples/demo.xml, with real ROS 2 actions over DDS.");
          }
          Mission mission =
              Mission.onSimulatedRobot(session, catalog.interfaces(), options, new RobotOptions());
          TreeDocument document = catalog.loader(catalog.registry()).readText(xml);
          return mission.runToEnd(document.instantiate(mission.treeOptions().build()));
        });
  }
}
