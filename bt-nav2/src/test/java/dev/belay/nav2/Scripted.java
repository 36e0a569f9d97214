package dev.belay.nav2;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs trees whose leaves return scripted results, on a clock that the test sets. */
final class Scripted {
  private static final String LETTERS = "RSFK";
  private static final List<Status> RESULTS =
      List.of(Status.RUNNING, Status.SUCCESS, Status.FAILURE, Status.SKIPPED);

  /** The leaves' names as they are ticked, and in upper case as they are halted. */
  private final StringBuilder log = new StringBuilder();

  private final NodeRegistry registry = new NodeRegistry();
  long nanos;

  Scripted() {
    this(Distro.JAZZY);
  }

  Scripted(Distro distro) {
    Nav2Nodes.register(registry, Interfaces.bundled(distro));
    Input<String> results = Port.input("is", String.class, "A letter a tick; the last one stays");
    registry.register(
        NodeType.action(
                "Do",
                config ->
                    new Leaf(config) {
                      private int ticks;

                      @Override
                      protected Status tick() {
                        log.append(config.name());
                        String letters = read(results);
                        char letter = letters.charAt(Math.min(ticks++, letters.length() - 1));
                        return RESULTS.get(LETTERS.indexOf(letter));
                      }

                      @Override
                      protected void onHalted() {
                        log.append(config.name().toUpperCase(Locale.ROOT));
                      }
                    })
            .withPorts(results));
  }

  /**
   * In the XML, {@code [a RS]} is a leaf named a that is RUNNING and then succeeds. K is SKIPPED.
   */
  Tree tree(String xml) {
    String body = xml.replaceAll("\\[(\\w) (\\w+)]", "<Do name='$1' is='$2'/>");
    return new TreeLoader(registry)
        .strict()
        .loadText(
            "<root BTCPP_format='4'><BehaviorTree ID='T'>" + body + "</BehaviorTree></root>",
            TreeOptions.builder().clock(() -> nanos).build());
  }

  /** For each tick, which takes 0.1 s, the leaves that it reached and its result: {@code ab:R}. */
  String ticks(Tree tree, int count) {
    List<String> ticks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      log.setLength(0);
      Status status = tree.tick();
      ticks.add(log + ":" + LETTERS.charAt(RESULTS.indexOf(status)));
      nanos += 100_000_000;
    }
    return String.join(" ", ticks);
  }
}
