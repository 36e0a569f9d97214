package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A sequence that goes on ticking its earlier children while a later one runs. */
public final class PipelineSequence extends Control {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("PipelineSequence", PipelineSequence::new)
          .withDescription("A sequence that keeps ticking the children before the running one");

  /** The furthest child that has returned RUNNING. */
  private int front;

  private PipelineSequence(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    int skipped = 0;
    for (int i = 0; i < childCount(); i++) {
      Status status = tickChild(i);
      if (status == Status.FAILURE) {
        return finish(status, "a child failed");
      }
      if (status == Status.RUNNING && i >= front) {
        front = i;
        return status;
      }
      if (status == Status.SKIPPED) {
        skipped++;
      }
    }
    return finish(
        skipped == childCount() ? Status.SKIPPED : Status.SUCCESS, "its last child ended");
  }

  private Status finish(Status result, String rule) {
    resetChildren(rule);
    onReset();
    return result;
  }

  @Override
  protected void onReset() {
    front = 0;
  }

  @Override
  public boolean runsChildrenTogether() {
    return true;
  }

  @Override
  protected void remember(Memory memory) {
    front = memory.keep("front", front);
  }
}
