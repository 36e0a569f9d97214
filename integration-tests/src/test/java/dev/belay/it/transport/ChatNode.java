package dev.belay.it.transport;

import static dev.belay.it.transport.TransportPair.ADD;
import static dev.belay.it.transport.TransportPair.INTERFACES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A process whose nodes each serve {@code /who} and ask it of every server that they find, printing
 * "ASKER met ANSWERER". Each argument is a node: {@code NUMBER:REACH[:VARIABLE=VALUE]}, where the
 * reach is graph, loopback or an isolation key. It ends with its input.
 */
final class ChatNode {
  private ChatNode() {}

  public static void main(String[] arguments) throws IOException {
    try {
      for (String argument : arguments) {
        start(argument.split(":", 3));
      }
    } catch (TransportException e) {
      System.out.println("refused: " + e.getMessage());
      System.exit(2);
    }
    System.out.println("ready");
    new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
  }

  private static void start(String[] parts) {
    long me = Long.parseLong(parts[0]);
    Reach reach =
        switch (parts[1]) {
          case "graph" -> new Reach.Graph();
          case "loopback" -> new Reach.Loopback();
          default -> new Reach.Isolated(parts[1]);
        };
    Map<String, String> environment = new HashMap<>(System.getenv());
    if (parts.length == 3) {
      String[] variable = parts[2].split("=", 2);
      environment.put(variable[0], variable[1]);
    }
    Transport transport =
        TransportProvider.named("fastdds")
            .open(new TransportOptions(NodeName.of("chat" + me), reach, INTERFACES, environment));
    Set<Long> met = ConcurrentHashMap.newKeySet();
    ServiceClient client = transport.client("/who", ADD);
    Runnable ask =
        () -> {
          if (!client.peers().isEmpty()) {
            client.call(
                ADD.request().defaults(),
                (server, reply) -> {
                  if (met.add(reply.getLong("sum"))) {
                    System.out.println(me + " met " + reply.getLong("sum"));
                  }
                });
          }
        };
    client.onPeersChanged(ask);
    transport.serve(
        "/who", ADD, (request, reply) -> reply.accept(ADD.response().defaults().with("sum", me)));
    ask.run();
  }

  static ChildProcess start(
      NetworkNamespace host, Map<String, String> environment, String... nodes) {
    ChildProcess child =
        host.start(ChildProcess.javaCommand(List.of(), ChatNode.class, nodes), environment);
    child.await("^(ready|refused)");
    return child;
  }

  static void awaitMeeting(ChildProcess child, int asker, int... answerers) {
    for (int answerer : answerers) {
      child.await("^" + asker + " met " + answerer + "$");
    }
  }

  /** Those whom a node has met so far. */
  static List<Integer> metBy(ChildProcess child, int asker) {
    String start = asker + " met ";
    return child.lines().stream()
        .filter(line -> line.startsWith(start))
        .map(line -> Integer.valueOf(line.substring(start.length())))
        .toList();
  }
}
