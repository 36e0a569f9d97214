package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.transport.Reach;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** For an application that uses the library: every way out cancels its goals. */
class ProcessExitTest {
  private static final String KEY = Reach.Isolated.fresh().key();
  private static ChildProcess server;

  @BeforeAll
  static void startServer() {
    server = ServerProcess.start(KEY, 100);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"INT,false,130", "TERM,false,143", "exit,false,7", "TERM,true,143"})
  void bothGoalsHaveEndedWhenTheProcessIsGone(String wayOut, boolean tickHangs, int status) {
    // A background job inherits an ignored SIGINT, which the JVM would leave ignored.
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
    command.addAll(RealNodes.command(ApplicationProcess.class, KEY));
    try (ChildProcess application = RealNodes.start(command)) {
      String nav = server.await("^start (nav .*)").group(1);
      String arm = server.await("^start (arm .*)").group(1);
      if (tickHangs) {
        application.send("hang");
        application.await("^hanging");
      }

      if (wayOut.equals("exit")) {
        application.send("exit");
      } else {
        application.signal(wayOut);
      }

      application.expectExit(status);
      server.await("^end " + nav);
      server.await("^end " + arm);
      assertThat(application.output()).doesNotContain("may still be running");
    }
  }
}
