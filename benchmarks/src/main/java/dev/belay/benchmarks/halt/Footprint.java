package dev.belay.benchmarks.halt;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.belay.benchmarks.halt.HaltCase.Twist;
import dev.belay.core.time.SteadyClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code belay run} costs the robot, and how fast its guardian is. */
record Footprint(Rig rig, BiConsumer<String, String> row) {
  private static final HaltCase ONE_GOAL = new HaltCase("", 1, 0, Twist.NONE);
  private static final HaltCase EIGHT_GOALS = new HaltCase("", 8, 0, Twist.NONE);
  private static final HaltCase FEEDBACK = new HaltCase("", 8, 0, Twist.FAST_FEEDBACK);
  private static final int FOR_EVER = 3_600_000;
  static final Duration SETTLING = ofSeconds(10);
  private static final Duration WINDOW = ofSeconds(20);

  void measureLaunchAndKill(int launches) {
    Samples toFirstGoal = new Samples();
    Samples toLastCancel = new Samples();
    for (int i = 0; i < launches; i++) {
      try (Child server = rig.server(EIGHT_GOALS)) {
        long launched = System.nanoTime();
        Child belay = rig.run(EIGHT_GOALS.rounds(1, FOR_EVER, server));
        pause(ofSeconds(2));
        long killed = System.nanoTime();
        belay.close();
        Child.Times round = server.awaitTimes("round ");
        toFirstGoal.add(round.first() - launched);
        toLastCancel.add(round.second() - killed);
        pause(ofMillis(300));
      }
    }
    row.accept("Launch to the first goal's arrival", toFirstGoal + " ms");
    row.accept("`kill -9` to the last of 8 cancels' arrival", toLastCancel + " ms");
  }

  /** No server has these names, and the tree does not reach their nodes. */
  void measureActionNames() {
    for (int names : List.of(1, 100, 300, 1_000)) {
      String unreached =
          IntStream.range(0, names)
              .mapToObj(
                  i ->
                      "<RosAction action_name='/name"
                          + i
                          + "' type='example_interfaces/action/Fibonacci'/>")
              .collect(Collectors.joining());
      try (Child server = rig.server(ONE_GOAL);
          Child belay = rig.run(ONE_GOAL.rounds(1, FOR_EVER, server), unreached)) {
        pause(SETTLING);
        row.accept(
            "Action names, " + names + ": CPU in the first 10 s",
            cpuNanos(belay.handle()) / 1_000_000 + " ms");
        belay.handle().destroy();
        belay.awaitExit();
      }
    }
  }

  void measureSteadyState() {
    measureWhileRunning(
        "Waiting on 1 goal", "plain", server -> ONE_GOAL.rounds(1, FOR_EVER, server));
    measureWhileRunning(
        "1 kHz feedback on 8 goals", "feedback", server -> FEEDBACK.rounds(1, FOR_EVER, server));
  }

  void measureSteadyGuard() {
    for (int hertz : List.of(10, 100)) {
      String title = "Guarded by a steady " + hertz + " Hz topic";
      String mode = "clear-" + hertz;
      measureWhileRunning(title, mode, server -> ReactionRow.guardedGoal("", 0));
      measureWhileRunning(
          title + ", best effort",
          mode,
          server -> ReactionRow.guardedGoal("reliability='best_effort'", 0));
      try (Child server = rig.server(mode);
          Child floor = rig.guard(1, FOR_EVER)) {
        pause(SETTLING);
        row.accept(title + ": CPU of the floor", cpuShare(floor.handle()));
      }
    }
  }

  private void measureWhileRunning(String title, String mode, Function<Child, String> tree) {
    try (Child server = rig.server(mode);
        Child belay = rig.run(tree.apply(server))) {
      ProcessHandle process = belay.handle();
      pause(SETTLING);
      ProcessHandle guardian = process.children().findAny().orElseThrow();
      long early = residentMegabytes(process);
      row.accept(title + ": CPU, guardian included", cpuShare(process, guardian));
      row.accept(
          title + ": resident at 10 s and 30 s; guardian",
          "%d, %d; %d MB"
              .formatted(early, residentMegabytes(process), residentMegabytes(guardian)));
      process.destroy();
      belay.awaitExit();
    }
  }

  static String cpuShare(ProcessHandle... processes) {
    long before = cpuNanos(processes);
    pause(WINDOW);
    long used = cpuNanos(processes) - before;
    return String.format(Locale.ROOT, "%.1f%% of a core", 100.0 * used / WINDOW.toNanos());
  }

  static long cpuNanos(ProcessHandle... processes) {
    return Stream.of(processes)
        .mapToLong(process -> process.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }

  static long residentMegabytes(ProcessHandle process) {
    try (Stream<String> status = Files.lines(Path.of("/proc", "" + process.pid(), "status"))) {
      String line = status.filter(field -> field.startsWith("VmRSS")).findAny().orElseThrow();
      return Math.round(Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void pause(Duration time) {
    SteadyClock clock = SteadyClock.system();
    clock.await(new CompletableFuture<>(), clock.nanos() + time.toNanos());
  }
}
