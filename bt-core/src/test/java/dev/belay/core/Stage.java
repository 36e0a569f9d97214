package dev.belay.core;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A tree of leaves that take so many ticks and log what happens to them, on a virtual clock. */
final class Stage {
  private static final Input<Integer> TICKS = Port.input("ticks", Integer.class, "").withDefault(0);
  private static final Input<String> THEN =
      Port.input("then", String.class, "").withDefault("succeed");
  private static final Input<String> NOTE = Port.input("note", String.class, "");

  final VirtualClock clock = new VirtualClock();
  final List<String> log = new ArrayList<>();
  final List<String> unfinished = new ArrayList<>();
  final NodeRegistry registry =
      new NodeRegistry().register(NodeType.action("Do", Do::new).withPorts(TICKS, THEN, NOTE));

  /** It goes on where it stood. */
  private final class Do extends StatefulAction {
    private int left;

    Do(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status onStart() {
      left = read(TICKS);
      log.add(config().name() + readOptional(NOTE).map(note -> " " + note).orElse(""));
      return onRunning();
    }

    @Override
    protected Status onRunning() {
      if (left-- > 0) {
        return Status.RUNNING;
      }
      if (read(THEN).equals("throw")) {
        throw new IllegalStateException("it broke");
      }
      if (read(TICKS) > 0) {
        log.add(config().name() + " ended");
      }
      return Status.of(read(THEN).equals("succeed"));
    }

    @Override
    protected void onHalted() {
      log.add(config().name() + " stopped");
    }

    @Override
    protected Status onResume() {
      log.add(config().name() + " resumed");
      return onRunning();
    }

    @Override
    protected void remember(Memory memory) {
      left = memory.keep("left", left);
    }

    @Override
    protected void onClosed() {
      if (config().name().equals("last")) {
        log.add("closed");
      }
    }
  }

  Tree load(String body, String... rest) {
    var observer =
        new TreeObserver() {
          @Override
          public void onCleanupEnd(Cleanup cleanup) {
            cleanup.failure().ifPresent(unfinished::add);
          }
        };
    return new TreeLoader(registry)
        .loadText(
            Xml.v4(body, rest),
            TreeOptions.builder().steadyClock(clock).set("flag", false).observer(observer).build());
  }

  /** The log since the last call. */
  String drain() {
    String text = String.join(", ", log);
    log.clear();
    return text;
  }

  /** Ticks so many times, 10 ms apart, and returns the last status. */
  Status tick(Tree tree, int times) {
    Status status = Status.IDLE;
    for (int i = 0; i < times; i++) {
      clock.await(new CompletableFuture<>(), clock.nanos() + 10_000_000);
      status = tree.tick();
    }
    return status;
  }
}
