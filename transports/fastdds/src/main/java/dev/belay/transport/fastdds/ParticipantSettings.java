package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a reach and ROS 2's environment variables mean for a participant. The bridge reads these
 * settings:
 *
 * <ul>
 *   <li>{@code domain}, {@code name}, {@code user_data}, {@code partition}: as in DDS
 *   <li>{@code profiles}: start from Fast DDS's XML profiles, with this file if it is not empty
 *   <li>{@code lease}: the seconds of silence after which peers treat this participant as gone
 *   <li>{@code gather}: the milliseconds for which a flood of messages may collect
 *   <li>{@code loopback}: use no other interface
 *   <li>{@code group}: the multicast address to listen to for participants; none if empty
 *   <li>{@code peer}: an address to announce this participant to
 *   <li>{@code local_peers}: also reach this host's participants that do not multicast on loopback
 *   <li>{@code builtin_transports}: keep Fast DDS's own choice of transports
 *   <li>{@code shared_memory}: use it beside UDP
 *   <li>{@code secure}: fail if Fast DDS lacks security
 *   <li>{@code property}, {@code environment}: a property of the participant, or a variable for
 *       Fast DDS to read, as {@code name=value}
 * </ul>
 */
final class ParticipantSettings {
  private static final Logger LOG = LoggerFactory.getLogger(ParticipantSettings.class);

  private static final String DEFAULT_GROUP = "239.255.0.1";

  /** Above it, DDS's port numbers overflow. */
  private static final int MAX_DOMAIN = 232;

  private static final Set<String> REACHABLE_RMWS =
      Set.of("", "rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp", "rmw_cyclonedds_cpp");

  /** Variables that Fast DDS reads by itself, and that can lead to other hosts. */
  private static final List<String> READ_BY_FAST_DDS =
      List.of("ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE", "FASTDDS_BUILTIN_TRANSPORTS");

  private final Map<String, String> environment;
  private final List<Map.Entry<String, String>> entries = new ArrayList<>();

  private ParticipantSettings(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * Reads the options.
   *
   * @throws TransportException if a variable has a bad value, or asks for what cannot be done
   */
  static ParticipantSettings of(TransportOptions options) {
    ParticipantSettings settings = new ParticipantSettings(options.environment());
    if (options.reach() instanceof Reach.Isolated isolated) {
      settings.nameEnclave("/");
      settings.isolate(isolated);
    } else {
      settings.joinDomain(options.reach() instanceof Reach.Loopback);
    }
    settings.chooseTimes();
    return settings;
  }

  private void isolate(Reach.Isolated reach) {
    IsolatedNetwork network = IsolatedNetwork.of(reach);
    add("domain", Integer.toString(network.domain()));
    add("loopback", "");
    add("group", network.group());
    add("partition", network.partition());
    passVariables(false);
  }

  private void joinDomain(boolean loopback) {
    checkMiddleware();
    String domain = Integer.toString(domain());
    String range = discoveryRange();
    Enclave enclave = Enclave.of(environment);
    nameEnclave(enclave.name());
    if (range.equals("OFF")) {
      isolate(Reach.Isolated.fresh());
      return;
    }
    add("domain", domain);
    enclave.properties().forEach((name, value) -> add("property", name + "=" + value));
    if (!enclave.properties().isEmpty()) {
      add("secure", "");
    }
    passVariables(!loopback);
    if (loopback) {
      stayOnHost();
      return;
    }
    add("profiles", profileFile());
    // Fast DDS's own UDP transport would lack the bridge's repairs.
    switch (variable("FASTDDS_BUILTIN_TRANSPORTS")) {
      case "", "UDPv4" -> {}
      case "DEFAULT" -> add("shared_memory", "");
      default -> add("builtin_transports", "");
    }
    if (localhostOnly()) {
      stayOnHost();
    } else if (!range.equals("SYSTEM_DEFAULT")) {
      discover(range.equals("LOCALHOST"), staticPeers());
    }
  }

  private void discover(boolean localhost, List<String> staticPeers) {
    staticPeers.forEach(peer -> add("peer", peer));
    if (!localhost) {
      if (!staticPeers.isEmpty()) {
        // Naming any peer turns off the default one.
        add("peer", DEFAULT_GROUP);
      }
    } else if (staticPeers.isEmpty() && variable("ROS_DISCOVERY_SERVER").isEmpty()) {
      stayOnHost();
    } else {
      add("group", "");
      add("local_peers", "");
    }
  }

  private void stayOnHost() {
    add("loopback", "");
    add("peer", DEFAULT_GROUP);
    add("local_peers", "");
  }

  private void nameEnclave(String enclave) {
    add("name", enclave);
    add("user_data", "enclave=" + enclave + ";");
  }

  private void passVariables(boolean pass) {
    for (String name : READ_BY_FAST_DDS) {
      add("environment", name + "=" + (pass ? environment.getOrDefault(name, "") : ""));
    }
  }

  private void checkMiddleware() {
    String rmw = variable("RMW_IMPLEMENTATION");
    if (!REACHABLE_RMWS.contains(rmw)) {
      throw new TransportException(
          "RMW_IMPLEMENTATION is "
              + rmw
              + ", and the embedded transport reaches only nodes on Fast DDS or Cyclone DDS: use"
              + " the rcl transport");
    }
    if (rmw.equals("rmw_cyclonedds_cpp") && !variable("CYCLONEDDS_URI").isEmpty()) {
      LOG.warn(
          "CYCLONEDDS_URI does not apply to the embedded transport: use rcl, or give its peers in"
              + " ROS_STATIC_PEERS, and its interfaces in a Fast DDS profile file");
    }
  }

  private int domain() {
    String text = variable("ROS_DOMAIN_ID");
    if (text.isEmpty()) {
      return 0;
    }
    // ROS 2 reads it as a C literal, so 010 is domain 8.
    if (text.matches("0[0-7]{0,4}|[1-9][0-9]{0,2}|0[xX]\\p{XDigit}{1,2}")
        && Integer.decode(text) <= MAX_DOMAIN) {
      return Integer.decode(text);
    }
    throw badValue("ROS_DOMAIN_ID", "a number from 0 to " + MAX_DOMAIN + " with no leading zero");
  }

  private void chooseTimes() {
    addNumber("lease", "BELAY_DDS_LEASE_SECONDS", 1, 999);
    addNumber("gather", "BELAY_DDS_GATHER_MILLIS", 0, 10);
  }

  private void addNumber(String setting, String name, int least, int most) {
    String text = variable(name);
    if (text.isEmpty()) {
      return;
    }
    int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
    if (number < least || number > most) {
      throw badValue(name, "a whole number from " + least + " to " + most);
    }
    add(setting, Integer.toString(number));
  }

  private boolean localhostOnly() {
    String text = variable("ROS_LOCALHOST_ONLY");
    if (!text.matches("[01]?")) {
      throw badValue("ROS_LOCALHOST_ONLY", "1 or 0");
    }
    return text.equals("1");
  }

  private String discoveryRange() {
    String range = variable("ROS_AUTOMATIC_DISCOVERY_RANGE");
    if (!range.matches("|SUBNET|LOCALHOST|OFF|SYSTEM_DEFAULT")) {
      throw badValue("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT");
    }
    // As in ROS 2, the older variable wins.
    return localhostOnly() ? "LOCALHOST" : range;
  }

  private List<String> staticPeers() {
    return Arrays.stream(variable("ROS_STATIC_PEERS").split(";", -1))
        .map(String::strip)
        .filter(host -> !host.isEmpty())
        .map(ParticipantSettings::resolve)
        .toList();
  }

  private static String resolve(String host) {
    String problem = "ROS_STATIC_PEERS names \"" + host + "\", which has no IPv4 address";
    try {
      return Arrays.stream(InetAddress.getAllByName(host))
          .filter(Inet4Address.class::isInstance)
          .findFirst()
          .orElseThrow(() -> new TransportException(problem))
          .getHostAddress();
    } catch (UnknownHostException e) {
      throw new TransportException(problem + " (separate peers with ;)", e);
    }
  }

  private String profileFile() {
    for (String name : List.of("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE")) {
      String file = environment.getOrDefault(name, "");
      if (!file.isEmpty()) {
        if (!Files.isRegularFile(Path.of(file))) {
          throw badValue(name, "the path of a file");
        }
        return file;
      }
    }
    return "";
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }

  private TransportException badValue(String name, String wanted) {
    return new TransportException(name + " is \"" + variable(name) + "\", which is not " + wanted);
  }

  void add(String name, String value) {
    entries.add(Map.entry(name, value));
  }

  /** The values of one setting. */
  List<String> get(String name) {
    return entries.stream().filter(e -> e.getKey().equals(name)).map(Map.Entry::getValue).toList();
  }

  /** Names and values, each ended by a zero byte. */
  byte[] encode() {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, String> entry : entries) {
      text.append(entry.getKey()).append('\0').append(entry.getValue()).append('\0');
    }
    return text.toString().getBytes(UTF_8);
  }
}
