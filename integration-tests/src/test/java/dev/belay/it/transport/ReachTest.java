package dev.belay.it.transport;

import static dev.belay.it.transport.ChatNode.awaitMeeting;
import static dev.belay.it.transport.ChatNode.metBy;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.NetworkNamespace;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whom the embedded transport reaches, between two hosts that are network namespaces. */
final class ReachTest {
  private NetworkNamespace here;
  private NetworkNamespace there;

  @TempDir Path folder;

  @BeforeEach
  void makeHosts() {
    here = NetworkNamespace.create();
    there = here.addNeighbour();
  }

  @AfterEach
  void closeHosts() {
    if (here != null) {
      here.close();
    }
  }

  @Test
  void theGraphSpansHostsWithinADomainAndUsesNoSharedMemory() throws IOException {
    ChildProcess remote = ChatNode.start(there, Map.of(), "1:graph:ROS_DOMAIN_ID=7", "2:graph");
    ChildProcess local = ChatNode.start(here, Map.of("ROS_DOMAIN_ID", "7"), "3:graph");

    awaitMeeting(local, 3, 1);
    awaitMeeting(remote, 1, 3);
    assertThat(metBy(local, 3)).doesNotContain(2);
    assertThat(here.packetsSent()).isPositive();
    assertThat(Files.readString(Path.of("/proc/" + local.pid() + "/maps")))
        .doesNotContain("/dev/shm");
  }

  @Test
  void confinedTransportsPutNothingOnAnotherInterface() throws IOException {
    ChatNode.start(there, Map.of(), "9:graph");
    Map<String, String> outward =
        Map.of(
            "ROS_DISCOVERY_SERVER",
            NetworkNamespace.NEIGHBOUR_ADDRESS + ":11811",
            "ROS_STATIC_PEERS",
            NetworkNamespace.NEIGHBOUR_ADDRESS,
            "FASTDDS_BUILTIN_TRANSPORTS",
            "LARGE_DATA",
            "FASTRTPS_DEFAULT_PROFILES_FILE",
            profile(INITIAL_PEER.formatted(NetworkNamespace.NEIGHBOUR_ADDRESS)));
    ChildProcess byReach = ChatNode.start(here, outward, "1:loopback", "2:key", "3:key");
    ChildProcess byVariable =
        ChatNode.start(
            here,
            Map.of(),
            "4:graph:ROS_AUTOMATIC_DISCOVERY_RANGE=OFF",
            "5:graph:ROS_LOCALHOST_ONLY=1",
            "6:graph:ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST");

    awaitMeeting(byReach, 1, 1, 5, 6);
    awaitMeeting(byReach, 2, 2, 3);
    awaitMeeting(byVariable, 4, 4);
    awaitMeeting(byVariable, 6, 1, 5, 6);

    assertThat(metBy(byReach, 1)).hasSize(3);
    assertThat(metBy(byReach, 2)).hasSize(2);
    assertThat(metBy(byVariable, 4)).hasSize(1);
    assertThat(here.packetsSent()).isZero();
    assertThat(here.run("ss -Hutan | awk '{print $5}'").lines())
        .isNotEmpty()
        .allMatch(address -> address.matches("(127\\.0\\.0\\.1|239\\.255\\.\\d+\\.\\d+):\\d+"));
  }

  @Test
  void loopbackMeetsTheGraphOfItsOwnHostOnly() {
    ChatNode.start(there, Map.of(), "1:graph");
    ChildProcess graph = ChatNode.start(here, Map.of(), "2:graph");
    awaitMeeting(graph, 2, 1);

    ChildProcess confined = ChatNode.start(here, Map.of(), "3:loopback", "4:key");

    awaitMeeting(graph, 2, 3);
    awaitMeeting(confined, 3, 2, 3);
    awaitMeeting(confined, 4, 4);
    assertThat(metBy(confined, 3)).hasSize(2);
    assertThat(metBy(confined, 4)).hasSize(1);
  }

  @Test
  void manyIsolatedTransportsFindTheirOwnAndNobodyElse() {
    // "Aa" and "BB" have one hash, so the first two keys share a domain and a group.
    List<String> keys = List.of("Aa", "BB", "c", "d", "e", "f", "g", "h");
    List<ChildProcess> processes = new ArrayList<>();
    for (int p = 0; p < 3; p++) {
      int first = p * 10;
      String[] nodes =
          IntStream.range(0, keys.size())
              .mapToObj(k -> (first + k) + ":" + keys.get(k))
              .toArray(String[]::new);
      processes.add(ChatNode.start(here, Map.of(), nodes));
    }

    for (int p = 0; p < 3; p++) {
      for (int k = 0; k < keys.size(); k++) {
        awaitMeeting(processes.get(p), p * 10 + k, k, 10 + k, 20 + k);
      }
    }
    assertThat(processes)
        .allSatisfy(
            p ->
                assertThat(p.lines())
                    .filteredOn(l -> l.contains(" met "))
                    .hasSize(3 * keys.size()));
  }

  @Test
  void aStaticPeerIsReachedWithoutMulticast() {
    Map<String, String> localhost = Map.of("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST");
    ChatNode.start(there, Map.of(), "1:graph");
    ChildProcess local =
        ChatNode.start(
            here,
            localhost,
            "2:graph:ROS_STATIC_PEERS=" + NetworkNamespace.NEIGHBOUR_ADDRESS,
            "3:graph");

    awaitMeeting(local, 2, 1, 3);
    assertThat(metBy(local, 3)).doesNotContain(1);
    assertThat(here.run("ip maddress show " + NetworkNamespace.LINK)).doesNotContain("239.255");
  }

  @Test
  void aStaticPeerDoesNotStopMulticast() {
    ChildProcess listener =
        there.start(ChildProcess.javaCommand(List.of(), GroupListener.class), Map.of());
    listener.await("ready");
    ChatNode.start(here, Map.of("ROS_STATIC_PEERS", "198.51.100.3"), "1:graph");
    assertThat(listener.await("heard (.*)").group(1)).isEqualTo("RTPS");
  }

  /** Hears domain 0's announcements, and makes none that a node could answer. */
  static final class GroupListener {
    public static void main(String[] arguments) throws IOException {
      try (MulticastSocket socket = new MulticastSocket(7400)) {
        socket.joinGroup(
            new InetSocketAddress("239.255.0.1", 0),
            NetworkInterface.getByName(NetworkNamespace.LINK));
        System.out.println("ready");
        byte[] start = new byte[4];
        socket.receive(new DatagramPacket(start, start.length));
        System.out.println("heard " + new String(start, UTF_8));
      }
    }

    private GroupListener() {}
  }

  @Test
  void nodesMeetThroughADiscoveryServerThatAProfileFileMade() throws IOException {
    String server = profile(SERVER.formatted(NetworkNamespace.NEIGHBOUR_ADDRESS));
    Map<String, String> client =
        Map.of("ROS_DISCOVERY_SERVER", NetworkNamespace.NEIGHBOUR_ADDRESS + ":11811");
    ChatNode.start(there, Map.of("FASTRTPS_DEFAULT_PROFILES_FILE", server), "1:graph");

    ChildProcess local =
        ChatNode.start(here, client, "4:graph:ROS_DISCOVERY_SERVER=", "2:graph", "3:graph");

    awaitMeeting(local, 2, 3);
    awaitMeeting(local, 4, 4);
    assertThat(metBy(local, 4)).hasSize(1);
  }

  @Test
  void aSecuredNodeMeetsItself() throws IOException {
    ChildProcess local = ChatNode.start(here, makeKeystore(), "3:graph");
    String libraries = Files.readString(Path.of("/proc/" + local.pid() + "/maps"));
    assumeFalse(
        Stream.of("3.2.5", "3.4.3", "3.6.2")
            .anyMatch(v -> libraries.contains("libfastdds.so." + v)),
        "this Fast DDS never matches two protected endpoints of one participant");

    awaitMeeting(local, 3, 3);
  }

  @Test
  void securedNodesMeetOnlyEachOther() {
    Map<String, String> secured = makeKeystore();
    ChildProcess open = ChatNode.start(here, Map.of(), "1:graph");
    ChatNode.start(there, secured, "2:graph");
    ChildProcess local = ChatNode.start(here, secured, "3:graph");

    awaitMeeting(local, 3, 2);
    assertThat(metBy(local, 3)).isSubsetOf(2, 3);
    assertThat(metBy(open, 1)).doesNotContain(2, 3);

    here.run("echo garbled >" + folder + "/enclaves/permissions.p7s");
    ChildProcess faulty = ChatNode.start(here, secured, "4:graph");
    faulty.expectExit(2);
    assertThat(faulty.output()).containsPattern("refused: cannot join the DDS domain: \\w");
  }

  /** Returns the variables that make a node use it. */
  private Map<String, String> makeKeystore() {
    here.run(
        "sh "
            + System.getProperty("belay.root")
            + "/integration-tests/src/test/sh/keystore.sh "
            + folder);
    return Map.of("ROS_SECURITY_ENABLE", "true", "ROS_SECURITY_KEYSTORE", folder.toString());
  }

  private String profile(String rtps) throws IOException {
    String xml =
        """
        <profiles xmlns="http://www.eprosima.com">
          <participant profile_name="test" is_default_profile="true"><rtps>%s</rtps></participant>
        </profiles>
        """;
    return Files.writeString(folder.resolve("profile.xml"), xml.formatted(rtps)).toString();
  }

  private static final String INITIAL_PEER =
      """
      <builtin><initialPeersList>
        <locator><udpv4><address>%s</address></udpv4></locator>
      </initialPeersList></builtin>
      """;

  private static final String SERVER =
      """
      <prefix>44.53.00.5f.45.50.52.4f.53.49.4d.41</prefix>
      <builtin>
        <discovery_config><discoveryProtocol>SERVER</discoveryProtocol></discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>%s</address><port>11811</port></udpv4></locator>
        </metatrafficUnicastLocatorList>
      </builtin>
      """;
}
