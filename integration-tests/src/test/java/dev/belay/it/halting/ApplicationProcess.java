package dev.belay.it.halting;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.guardian.Guardian;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An application that runs base and arm with the library's defaults, and does nothing about its own
 * exit. It takes commands on its input: "exit", and "hang" for a tick that never ends. A second
 * argument gives it a guardian.
 */
final class ApplicationProcess {
  private ApplicationProcess() {}

  public static void main(String[] arguments) throws IOException {
    RosContext.Builder context = RealNodes.context("application", arguments[0]);
    if (arguments.length > 1) {
      context.guard(
          Guardian.start(RealNodes.TRANSPORT, RealNodes.options("application", arguments[0])));
    }
    RosContext ros = context.build();
    AtomicBoolean hang = new AtomicBoolean();
    NodeRegistry registry =
        new NodeRegistry()
            .register(
                NodeType.simpleCondition(
                    "MayHang",
                    config -> {
                      if (hang.get()) {
                        System.out.println("hanging");
                        new CompletableFuture<>().join();
                      }
                      return true;
                    }));
    Tree tree =
        RealNodes.tree(
            ros,
            registry,
            "<ReactiveSequence><MayHang/><Parallel><Nav/><Arm/></Parallel></ReactiveSequence>");
    new Thread(tree::run).start();
    BufferedReader commands =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String command; (command = commands.readLine()) != null; ) {
      if (command.equals("exit")) {
        System.exit(7);
      }
      hang.set(true);
    }
  }
}
