package dev.belay.core;

/** ReactiveSequence and ReactiveFallback: each tick starts at the first child. */
final class Reactive extends Control {
  private final Status goOn;
  private final String endRule;

  Reactive(NodeConfig config, Status goOn) {
    super(config);
    this.goOn = goOn;
    this.endRule =
        goOn == Status.SUCCESS ? "an earlier child failed" : "an earlier child succeeded";
  }

  @Override
  protected Status tick() {
    Node[] all = children;
    boolean allSkipped = true;
    markRunning();
    for (int i = 0; i < all.length; i++) {
      Status result = all[i].execute();
      if (result == goOn) {
        allSkipped = false;
      } else if (result == Status.SKIPPED) {
        resetChild(i);
      } else if (result == Status.RUNNING) {
        resetChildrenExcept(i, "an earlier child is running");
        return result;
      } else {
        resetChildren(endRule);
        return result;
      }
    }
    resetChildren();
    return allSkipped ? Status.SKIPPED : goOn;
  }
}
