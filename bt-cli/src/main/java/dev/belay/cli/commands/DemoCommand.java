package dev.belay.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.options.RobotOptions;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.core.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run a mission on the simulated robot, and watch a halt cancel its goals.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class DemoCommand implements Subcommand {
  @Mixin private MissionOptions options = new MissionOptions();

  @Override
  public int execute(Invocation invocation) throws IOException {
    String xml;
    try (InputStream tree = requireNonNull(DemoCommand.class.getResourceAsStream("demo.xml"))) {
      xml = new String(tree.readAllBytes(), UTF_8);
    }

    return Session.run(
        invocation,
        Session.NODE_NAME,
        session -> {
          if (!options.quiet) {
            session
                .terminal()
                .out("A simulated robot runs examples/demo.xml, with real ROS 2 actions over DDS.");
          }
          Runner runner = Runner.onSimulatedRobot(session, options, new RobotOptions());
          Tree tree = runner.node.loader().loadText(xml, runner.treeOptions().build());
          runner.keepPage(session);
          return runner.runToEnd(tree, Optional.empty(), session);
        });
  }
}
