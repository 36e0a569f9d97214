package dev.belay.transport.rcl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a reach and ROS 2's variables mean for an rcl context. rcl takes these as options, and the
 * rest from the process's environment. A setting that cannot be enforced is refused, since a
 * transport must not reach further than it was told.
 */
record ContextSettings(int domain, Range range, String enclave, boolean secured) {
  /** The bridge knows these by their order. */
  enum Range {
    OF_PROCESS,
    OFF,
    LOCALHOST,
    SUBNET,
    SYSTEM_DEFAULT
  }

  private static final String LOCALHOST_ONLY = "ROS_LOCALHOST_ONLY";
  private static final String RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE";
  private static final String PEERS = "ROS_STATIC_PEERS";
  private static final String ENCLAVE = "ROS_SECURITY_ENCLAVE_OVERRIDE";

  static ContextSettings of(TransportOptions options, Installation process, Middleware rmw) {
    Installation asked = new Installation(options.environment());
    if (options.reach() instanceof Reach.Isolated isolated) {
      requireConfinable("the reach isolated", process, rmw);
      return new ContextSettings(
          80 + Math.floorMod(isolated.key().hashCode(), 20), Range.LOCALHOST, "/", false);
    }
    String wanted = asked.variable("RMW_IMPLEMENTATION");
    if (!wanted.isEmpty() && !wanted.equals(rmw.name())) {
      throw new TransportException(
          "rcl cannot use %s in a process that runs on %s".formatted(wanted, rmw.name()));
    }
    boolean secured = asked.variable("ROS_SECURITY_ENABLE").equals("true");
    if (secured) {
      requireSame("ROS_SECURITY_ENABLE", asked, process);
      requireSame("ROS_SECURITY_KEYSTORE", asked, process);
      if (!process.variable(ENCLAVE).isEmpty()) {
        requireSame(ENCLAVE, asked, process);
      }
    }
    Range range = range(asked, process, rmw);
    if (options.reach() instanceof Reach.Loopback && range != Range.OFF) {
      requireConfinable("the reach loopback", process, rmw);
      range = Range.LOCALHOST;
    } else if (asked.variable(LOCALHOST_ONLY).equals("1")
        && !process.variable(LOCALHOST_ONLY).equals("1")) {
      requireConfinable(LOCALHOST_ONLY + "=1", process, rmw);
    } else if (range != Range.OFF) {
      rmw.configuration().forEach(variable -> requireSame(variable, asked, process));
      requireSame(PEERS, asked, process);
      if (!rmw.hasRanges()
          && !asked.variable(PEERS).isEmpty()
          && !asked.variable(LOCALHOST_ONLY).equals("1")) {
        throw cannotEnforce(PEERS, "this distribution's rcl has no static peers");
      }
    }
    String enclave = asked.variable(ENCLAVE);
    return new ContextSettings(domain(asked), range, enclave.isEmpty() ? "/" : enclave, secured);
  }

  /**
   * rcl has no DDS partitions, so an isolated transport prefixes its names with a hash of its key.
   */
  static String namePrefix(Reach reach) {
    return reach instanceof Reach.Isolated isolated
        ? "/_isolated_"
            + UUID.nameUUIDFromBytes(isolated.key().getBytes(UTF_8)).toString().replace("-", "")
        : "";
  }

  private static int domain(Installation asked) {
    String text = asked.variable("ROS_DOMAIN_ID");
    // ROS 2 reads it as a C literal, so 010 is domain 8.
    if (!text.matches("|0[0-7]{0,4}|[1-9][0-9]{0,8}|0[xX]\\p{XDigit}{1,7}")) {
      throw badValue("ROS_DOMAIN_ID", asked, "a number with no leading zero");
    }
    return text.isEmpty() ? 0 : Integer.decode(text);
  }

  private static Range range(Installation asked, Installation process, Middleware rmw) {
    String text = asked.variable(RANGE);
    if (!text.matches("|SUBNET|LOCALHOST|OFF|SYSTEM_DEFAULT")) {
      throw badValue(RANGE, asked, "SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT");
    }
    if (!asked.variable(LOCALHOST_ONLY).matches("[01]?")) {
      throw badValue(LOCALHOST_ONLY, asked, "1 or 0");
    }
    // As in ROS 2, the older variable wins.
    boolean older = asked.variable(LOCALHOST_ONLY).equals("1");
    Range range = older ? Range.LOCALHOST : text.isEmpty() ? Range.OF_PROCESS : Range.valueOf(text);
    String setting = older ? LOCALHOST_ONLY + "=1" : RANGE + "=" + text;
    if ((range == Range.LOCALHOST || range == Range.OFF) && !rmw.isKnownDds()) {
      throw cannotEnforce(setting, rmw.name() + " is not known to obey this setting");
    }
    if (range == Range.OFF && !rmw.hasRanges()) {
      throw cannotEnforce(setting, "this distribution's rcl has no such range");
    }
    if (range == Range.OFF && process.variable(LOCALHOST_ONLY).equals("1")) {
      throw cannotEnforce(setting, "the process was started with " + LOCALHOST_ONLY + "=1");
    }
    return range;
  }

  /**
   * If the process was started with ROS_LOCALHOST_ONLY=1, its configuration is trusted to stay on
   * this host.
   */
  private static void requireConfinable(String setting, Installation process, Middleware rmw) {
    if (!rmw.isKnownDds()) {
      throw cannotEnforce(setting, rmw.name() + " is not known to stay on this host");
    }
    if (!process.variable(LOCALHOST_ONLY).equals("1")) {
      for (String variable :
          Stream.concat(Stream.of(PEERS), rmw.configuration().stream()).toList()) {
        if (!process.variable(variable).isEmpty()) {
          throw cannotEnforce(setting, variable + " may name other hosts");
        }
      }
    }
  }

  private static void requireSame(String variable, Installation asked, Installation process) {
    if (!asked.variable(variable).equals(process.variable(variable))) {
      throw new TransportException(
          "rcl cannot use %s=%s in a process that was started with \"%s\""
              .formatted(variable, asked.variable(variable), process.variable(variable)));
    }
  }

  private static TransportException cannotEnforce(String setting, String why) {
    return new TransportException("the rcl transport cannot enforce " + setting + ": " + why);
  }

  private static TransportException badValue(String name, Installation asked, String wanted) {
    return new TransportException(
        name + " is \"" + asked.variable(name) + "\", which is not " + wanted);
  }
}
