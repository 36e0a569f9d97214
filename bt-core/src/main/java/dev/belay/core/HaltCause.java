package dev.belay.core;

import dev.belay.core.time.SteadyClock;
import org.jspecify.annotations.Nullable;

/**
 * Why nodes are being halted. All nodes that one halt reaches see the same value.
 *
 * @param id counts the halts of one tree, from 1
 * @param node the node that decided on the halt or the pause, or that threw; else null
 * @param rule why, in a few words, such as {@code success_count reached}
 * @param startNanos when the halt began, on the tree's {@link SteadyClock}
 */
public record HaltCause(long id, Kind kind, @Nullable Node node, String rule, long startNanos) {

  /** Who asked for a halt. */
  public enum Kind {
    /** A node ended, or switched to another child, while nodes below it were running. */
    NODE,
    /** {@link Tree#halt}. */
    HALT,
    /** {@link Tree#close}. */
    CLOSE,
    /** The ticking thread was interrupted. */
    INTERRUPT,
    /** A node threw. */
    ERROR,
    /** A pause, after which the nodes are still RUNNING. */
    PAUSE
  }

  @Override
  public String toString() {
    return node == null ? rule : node.config().path() + ": " + rule;
  }
}
