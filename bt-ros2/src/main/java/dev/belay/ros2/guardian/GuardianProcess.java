package dev.belay.ros2.guardian;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.internal.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the guardian, seen from the process that it guards. */
final class GuardianProcess {
  private static final Logger LOG = LoggerFactory.getLogger(GuardianProcess.class);

  private final Process process;
  private final CountDownLatch gone = new CountDownLatch(1);
  private final AtomicInteger unansweredChecks = new AtomicInteger();
  private volatile boolean answered;

  private GuardianProcess(Process process) {
    this.process = process;
  }

  static GuardianProcess start(GuardianCommand command) throws IOException {
    GuardianProcess guardian = new GuardianProcess(command.toProcess().start());
    Daemons.start("guardian-answers", guardian::readAnswers);
    return guardian;
  }

  private void readAnswers() {
    try (BufferedReader answers = process.inputReader(UTF_8)) {
      for (String line; (line = answers.readLine()) != null; ) {
        if (line.endsWith(PipeLine.ANSWER)) {
          unansweredChecks.set(0);
          if (!answered) {
            answered = true;
            LOG.debug("the guardian (process {}) is on duty", pid());
          }
        } else {
          LOG.debug("the guardian says: {}", line);
        }
      }
    } catch (IOException e) {
      LOG.debug("the guardian's output ended", e);
    }
    gone.countDown();
  }

  long pid() {
    return process.pid();
  }

  /** Whether it got as far as opening its transport and reading. */
  boolean wasReady() {
    return answered;
  }

  /** Opens when it dies. */
  CountDownLatch gone() {
    return gone;
  }

  /** Counts one more check, and returns how many it has let pass since it last answered. */
  int countCheck() {
    return unansweredChecks.getAndIncrement();
  }

  /** A guardian that cannot be written to is dead, and its replacement is told everything. */
  synchronized void write(PipeLine line) {
    try {
      OutputStream pipe = process.getOutputStream();
      pipe.write((line.text() + "\n").getBytes(UTF_8));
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
