package dev.belay.cli.options;

import dev.belay.mission.BelayNodeBuilder;
import picocli.CommandLine.Option;

/** The options for the guardian and the robot guard, which cancel goals if this process cannot. */
public final class GuardOptions {
  @Option(
      names = "--require-guard",
      description = "Let action nodes fail while no 'belay guard' answers in the namespace.")
  private boolean required;

  @Option(
      names = "--no-guardian",
      description =
          "Do not start the guardian. Goals then keep running if this process is killed"
              + " or frozen.")
  private boolean noGuardian;

  public BelayNodeBuilder applyTo(BelayNodeBuilder node) {
    if (required) {
      node.requireGuard();
    }
    return noGuardian ? node.withoutGuardian() : node;
  }

  public boolean requiresGuard() {
    return required;
  }
}
