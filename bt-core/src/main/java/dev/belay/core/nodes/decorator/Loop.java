package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs its child for each item of a queue, one item a tick. */
public final class Loop<T> extends Decorator {
  private static final Input<Object> QUEUE =
      Port.input(
          "queue",
          Object.class,
          "The items, as a;b;c, a List or a Queue. The node empties a Queue");
  private static final Input<Status> IF_EMPTY =
      Port.input("if_empty", Status.class, "What to return when no item is left")
          .withDefault(Status.SUCCESS);

  private final Class<T> element;
  private final Output<T> value;
  private @Nullable Queue<?> queue;

  private Loop(NodeConfig config, Class<T> element, Output<T> value) {
    super(config);
    this.element = element;
    this.value = value;
    if (config.attribute(QUEUE.name()).isEmpty()) {
      throw NodeConfigException.missing(QUEUE);
    }
    config.checkAtLoad(QUEUE, this::copyOf);
  }

  /** The type for items of one class, such as LoopInt. */
  public static <T> NodeType type(String id, Class<T> element) {
    Output<T> value = Port.output("value", element, "The current item");
    return NodeType.decorator(id, config -> new Loop<>(config, element, value))
        .withDescription("Runs its child for each item of a queue.")
        .withPorts(QUEUE, IF_EMPTY, value);
  }

  @Override
  protected Status tick() {
    if (status() == Status.IDLE) {
      queue = null;
    }
    if (childStatus() != Status.RUNNING) {
      Object source = read(QUEUE);
      if (source instanceof Queue<?> shared) {
        queue = shared;
      } else if (queue == null) {
        queue = copyOf(source);
      }
      Object item = queue.poll();
      if (item == null) {
        return read(IF_EMPTY);
      }
      write(value, config().converter().convert(item, element));
    }
    markRunning();
    return tickChild() == Status.FAILURE ? Status.FAILURE : Status.RUNNING;
  }

  private Queue<?> copyOf(Object source) {
    // One number is a list of one, and a list of text gets it as it was written.
    Object items =
        source instanceof Number || source instanceof Boolean ? source.toString() : source;
    return new ArrayDeque<>(config().converter().convertList(items, element));
  }

  @Override
  protected void remember(Memory memory) {
    if (memory.keep("begun", queue != null)) {
      List<T> left =
          queue == null ? List.of() : config().converter().convertList(List.copyOf(queue), element);
      List<T> kept = memory.keepList("queue", left, element);
      if (queue == null) {
        queue = new ArrayDeque<>(kept);
      }
    }
  }
}
