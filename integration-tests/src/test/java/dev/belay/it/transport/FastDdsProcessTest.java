package dev.belay.it.transport;

import static dev.belay.it.transport.TransportPair.ADD;
import static dev.belay.it.transport.TransportPair.INTERFACES;
import static dev.belay.it.transport.TransportPair.add;
import static dev.belay.it.transport.TransportPair.serveSums;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.FastDds;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the embedded transport and its native library begin and end with their JVM. */
final class FastDdsProcessTest {
  private final Reach.Isolated reach = Reach.Isolated.fresh();

  private static Transport open(Reach reach) {
    return FastDds.open("test", reach, INTERFACES);
  }

  /** Never closes its transport, which is busy to the end, and makes a call in a shutdown hook. */
  static final class Careless {
    public static void main(String[] arguments) {
      Transport transport = open(new Reach.Isolated(arguments[0]));
      ServiceClient client = transport.client("/add", ADD);
      Await.until("the server is matched", () -> !client.peers().isEmpty());
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    CompletableFuture<Long> sum = new CompletableFuture<>();
                    client.call(add(40, 2), (server, reply) -> sum.complete(reply.getLong("sum")));
                    System.out.println("the hook got " + sum.join());
                  }));
      Thread busy =
          new Thread(
              () -> {
                while (true) {
                  transport.client("/other", ADD).close();
                  client.call(add(1, 1), (server, reply) -> {}).forget();
                }
              });
      busy.setDaemon(true);
      busy.start();
      System.out.println("ready");
      switch (arguments[1]) {
        case "return" -> {}
        case "exit" -> System.exit(7);
        default -> new CompletableFuture<Void>().join();
      }
    }

    private Careless() {}
  }

  @ParameterizedTest
  @CsvSource({"return, 0", "exit, 7", "TERM, 143"})
  void aJvmEndsCleanlyWithItsTransportOpenAndInUse(String how, int status) {
    try (Transport server = open(reach);
        ChildProcess child =
            ChildProcess.start(
                ChildProcess.javaCommand(
                    List.of("-Xcheck:jni"), Careless.class, reach.key(), how))) {
      serveSums(server);
      child.await("ready");
      if (how.equals("TERM")) {
        child.signal(how);
      }

      child.expectExit(status);
      assertThat(child.lines()).contains("the hook got 42");
      // The JVM only prints most misuses of JNI.
      assertThat(child.output()).doesNotContain("in native method", "JNI local refs");
    }
  }

  @Test
  void aKilledJvmLeavesNoFile(@TempDir Path folder) throws IOException {
    List<String> command =
        ChildProcess.javaCommand(
            List.of("-Djava.io.tmpdir=" + folder), ChatNode.class, "1:" + reach.key());
    try (ChildProcess child = ChildProcess.start(command)) {
      child.await("1 met 1");
      assertThat(Files.readString(Path.of("/proc/" + child.pid() + "/maps")))
          .contains(folder.toString());
      child.signal("KILL");
      child.awaitExit();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "-Dbelay.fastdds.library=/no/such.so, cannot load the native library .*/no/such.so",
    "-Dos.arch=vax, no native library for linux-vax",
    "-Djava.io.tmpdir=/no/such, cannot unpack .* in /no/such .*java.io.tmpdir",
  })
  void aMissingLibraryGivesOneLine(String option, String message) {
    List<String> command =
        ChildProcess.javaCommand(List.of(option), ChatNode.class, "1:" + reach.key());
    try (ChildProcess child = ChildProcess.start(command)) {
      child.await("^refused: .*" + message);
      child.expectExit(2);
      assertThat(child.output()).doesNotContain("\tat ");
    }
  }

  @Test
  void closedTransportsLeaveNoThreadsOrDescriptors() {
    Supplier<List<Integer>> usage =
        () ->
            Stream.of("task", "fd")
                .map(kind -> new File("/proc/self/" + kind).list().length)
                .toList();
    open(reach).close();
    List<Integer> before = usage.get();

    for (int i = 0; i < 30; i++) {
      try (Transport transport = open(reach)) {
        serveSums(transport);
      }
    }

    // The JVM starts a few threads of its own, but a leak would be 30 or more.
    Await.until(
        "threads and descriptors are back near " + before,
        () -> usage.get().get(0) < before.get(0) + 10 && usage.get().get(1) < before.get(1) + 10);
  }
}
