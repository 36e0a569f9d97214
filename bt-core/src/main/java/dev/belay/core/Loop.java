package dev.belay.core;

import dev.belay.core.script.Scalars;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs its child for each item of a queue, one item a tick. */
final class Loop<T> extends Decorator {
  static final Input<Object> QUEUE =
      Port.input("queue", Object.class, "The items: a;b;c, a List, or a Queue that it empties");
  static final Input<Status> IF_EMPTY =
      Port.input("if_empty", Status.class, "What to return when no item is left")
          .withDefault(Status.SUCCESS);

  private final Class<T> element;
  private final Output<T> value;
  private @Nullable Queue<?> queue;

  Loop(NodeConfig config, Class<T> element, Output<T> value) {
    super(config);
    this.element = element;
    this.value = value;
    if (config.attribute(QUEUE.name()).isEmpty()) {
      throw NodeConfigException.missing(QUEUE);
    }
    if (config.keyOf(QUEUE).isEmpty()) {
      try {
        queue = copyOf(read(QUEUE));
        if (read(QUEUE) instanceof String text) {
          Conversions.split(text)
              .forEach(item -> PortCheck.checkExact(config, "queue", item, element));
        }
      } catch (IllegalArgumentException e) {
        throw new NodeConfigException("port \"queue\": " + e.getMessage());
      }
    }
  }

  @Override
  protected Status tick() {
    if (isIdle()) {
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
      write(value, config.conversions().convert(item, element));
    }
    markRunning();
    return tickChild() == Status.FAILURE ? Status.FAILURE : Status.RUNNING;
  }

  private Queue<?> copyOf(Object source) {
    if (Scalars.isNumber(source)) {
      throw new IllegalArgumentException("the queue is the number " + source + ", not a list");
    }
    Conversions conversions = config.conversions();
    // Unlike a list port, BehaviorTree.CPP's loops keep the spaces in their items.
    List<?> items =
        source instanceof String text
            ? Conversions.split(text).stream()
                .map(item -> conversions.convert(item, element))
                .toList()
            : (List<?>) conversions.convert(source, List.class, element);
    return new ArrayDeque<>(items);
  }
}
