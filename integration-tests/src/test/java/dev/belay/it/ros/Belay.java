package dev.belay.it.ros;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** One run of the packaged command. */
final class Belay implements AutoCloseable {
  static final Path LAUNCHER =
      Path.of(System.getProperty("belay.launcher", Installed.LAUNCHER.toString())).toAbsolutePath();

  static final String TRANSPORT = System.getProperty("belay.transport", "fastdds");

  private final ChildProcess process;
  private final CompletableFuture<Instant> exited;
  private final CompletableFuture<Instant> confirmed = new CompletableFuture<>();

  Belay(ChildProcess process) {
    this.process = process;
    exited = process.handle().onExit().thenApply(handle -> Instant.now());
    process.follow(
        line -> {
          if (line.matches(".* drive: .*stop confirmed.*")) {
            confirmed.complete(Instant.now());
          }
        });
  }

  ChildProcess process() {
    return process;
  }

  String expectExit(int status) {
    return process.expectExit(status);
  }

  boolean hasExited() {
    return exited.isDone();
  }

  /** Waits for something that this run should bring about, and fails at once if it ends first. */
  void awaitWhileRunning(String what, BooleanSupplier condition) {
    try {
      Await.until(what, () -> hasExited() || condition.getAsBoolean());
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + ". Belay's output:\n" + process.output(), e);
    }
    if (hasExited() && !condition.getAsBoolean()) {
      int status = process.awaitExit();
      throw new AssertionError(
          "Belay exited with %d before %s:\n%s".formatted(status, what, process.output()));
    }
  }

  /** When it first said "stop confirmed" of the node named {@code drive}. */
  Optional<Instant> stopConfirmed() {
    return Optional.ofNullable(confirmed.getNow(null));
  }

  /** Waits for the process to end, and returns when it did. */
  Instant exitTime() {
    process.awaitExit();
    return exited.join();
  }

  /** Does {@code kill -9}. The result is the time at which the guardian has ended too. */
  CompletableFuture<Instant> kill() {
    List<ProcessHandle> guardians = process.handle().descendants().toList();
    process.signal("KILL");
    return CompletableFuture.supplyAsync(
        () -> {
          Await.until(
              "the guardian has exited", () -> guardians.stream().noneMatch(Belay::isRunning));
          return Instant.now();
        });
  }

  /** An orphan that has ended may stay a zombie, which is alive but has no command. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  @Override
  public void close() {
    List<ProcessHandle> guardians = process.handle().descendants().toList();
    process.close();
    guardians.forEach(ProcessHandle::destroyForcibly);
  }
}
