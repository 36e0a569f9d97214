package dev.belay.ros2.guardian;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.internal.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the guardian, seen from the process that it guards. */
final class GuardianProcess {
  private static final Logger LOG = LoggerFactory.getLogger(GuardianProcess.class);

  private final Process process;
  private final CountDownLatch gone = new CountDownLatch(1);
  private final AtomicInteger unansweredChecks = new AtomicInteger();
  private volatile boolean answered;
  private volatile String lastWords = "";

  private GuardianProcess(Process process) {
    this.process = process;
  }

  static GuardianProcess start(BiConsumer<GuardianProcess, PipeLine> listener) throws IOException {
    GuardianProcess guardian = new GuardianProcess(GuardianCommand.toProcess().start());
    Daemons.keepRunning("guardian-answers", () -> guardian.readAnswers(listener));
    return guardian;
  }

  private void readAnswers(BiConsumer<GuardianProcess, PipeLine> listener) {
    BufferedReader answers = process.inputReader(UTF_8);
    try {
      for (String text; (text = answers.readLine()) != null; ) {
        PipeLine line = PipeLine.parse(text).orElse(null);
        if (line == null) {
          LOG.debug("the guardian says: {}", text);
          lastWords = ": " + text;
        } else {
          unansweredChecks.set(0);
          answered = true;
          listener.accept(this, line);
        }
      }
      answers.close();
    } catch (IOException e) {
      LOG.debug("the guardian's output ended", e);
    }
    gone.countDown();
  }

  long pid() {
    return process.pid();
  }

  /** Whether the guardian has answered at least once. */
  boolean hasAnswered() {
    return answered;
  }

  boolean hasEnded() {
    return gone.getCount() == 0;
  }

  void awaitEnd(long nanos) {
    try {
      boolean unused = gone.await(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      LOG.trace("the keeper ends only when the guardian is closed", e);
    }
  }

  /** Describes the guardian's end for a user. Call it after the guardian has been killed. */
  String describeEnd() {
    return "its process ended"
        + (process.isAlive() ? "" : " with status " + process.exitValue())
        + lastWords;
  }

  /**
   * Counts one more check, and returns how many checks have passed since the guardian last
   * answered.
   */
  int countCheck() {
    return unansweredChecks.getAndIncrement();
  }

  /** A guardian that cannot be written to is dead, and its replacement is told everything. */
  synchronized void write(PipeLine line) {
    try {
      OutputStream pipe = process.getOutputStream();
      pipe.write(line.line().getBytes(UTF_8));
      pipe.flush();
    } catch (IOException e) {
      LOG.debug("the guardian's pipe is broken", e);
    }
  }

  /** Ends it without closing its pipe first, which would make it cancel the goals. */
  void kill() {
    process.toHandle().destroyForcibly();
    try {
      if (!process.waitFor(1, TimeUnit.SECONDS)) {
        LOG.debug("the guardian is slow to die");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Closes its pipe, so that it cancels what is left and exits. */
  void leaveAlone() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      LOG.debug("the guardian's pipe is broken", e);
    }
  }
}
