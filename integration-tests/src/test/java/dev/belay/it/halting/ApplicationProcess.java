package dev.belay.it.halting;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An application that runs base and arm with the library's defaults, and does nothing about its own
 * exit. It takes commands on its input: "exit", and "hang" for a tick that never ends.
 */
final class ApplicationProcess {
  private ApplicationProcess() {}

  public static void main(String[] arguments) throws IOException {
    RosContext ros = RealNodes.context("application", arguments[0]).build();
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
