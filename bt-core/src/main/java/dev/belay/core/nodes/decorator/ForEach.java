package dev.belay.core.nodes.decorator;

import dev.belay.core.BlackboardEntry;
import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs its child for each item of any list, until the child fails. */
public final class ForEach extends Decorator {
  private static final Input<Object> ITEMS =
      Port.input("items", Object.class, "The list, as a;b;c, as JSON or as a {key}").required();
  private static final Input<Integer> START =
      Port.input(
              "start",
              Integer.class,
              "The index of the first item to use. A key with no value means 0")
          .withDefault(0);
  private static final Output<Object> ITEM = Port.output("item", Object.class, "The current item");
  private static final Output<Integer> INDEX =
      Port.output(
          "index",
          Integer.class,
          "The index of the current item, from 0. After the last item, the size of the list");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("ForEach", ForEach::new)
          .withDescription("Runs its child for each item of a list, until the child fails.")
          .withPorts(ITEMS, START, ITEM, INDEX);

  private final @Nullable BlackboardEntry item;

  /** The index is the node's only progress: the list is read again for each item. */
  private int place;

  private ForEach(NodeConfig config) {
    super(config);
    item = config.keyOf(ITEM).map(config::entryToWrite).orElse(null);
    config.checkAtLoad(ITEMS, this::checkItems);
  }

  private void checkItems(Object value) {
    int index = 0;
    for (Object each : config().itemsOf(value)) {
      if (each == null) {
        throw new IllegalArgumentException("item " + index + " has no value");
      }
      index++;
    }
  }

  @Override
  protected Status tick() {
    if (status() != Status.RUNNING) {
      moveTo(start());
      markRunning();
    }
    for (int rounds = 1; childStatus() == Status.RUNNING || takeItem(); rounds++) {
      Status result = tickChild();
      if (result == Status.RUNNING || result == Status.FAILURE) {
        return result;
      }
      resetChild();
      moveTo(place + 1);
      if (!mayGoRound(rounds)) {
        return Status.RUNNING;
      }
    }
    return Status.SUCCESS;
  }

  private int start() {
    int start = readOptional(START).orElse(0);
    int size = items().size();
    if (start < 0 || start > size) {
      throw new IllegalArgumentException("cannot start at " + start + " in a list of " + size);
    }
    return start;
  }

  private void moveTo(int next) {
    place = next;
    write(INDEX, next);
  }

  private boolean takeItem() {
    List<?> items = items();
    if (place >= items.size()) {
      return false;
    }
    if (item != null) {
      item.setItem(items, place);
    }
    return true;
  }

  private List<?> items() {
    return config().itemsOf(read(ITEMS));
  }

  @Override
  protected void remember(Memory memory) {
    place = memory.keep("place", place);
  }
}
