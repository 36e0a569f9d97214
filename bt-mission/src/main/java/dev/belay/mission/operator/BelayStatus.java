package dev.belay.mission.operator;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.ServiceLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The status that a Belay publishes on {@link #TOPIC}. Long texts and lists in it are truncated.
 *
 * @param node its full name
 * @param services the full name of each service that it offers
 * @param missions the last that have ended, and then the others, oldest first
 * @param doubts its goals that may still be running
 * @param server absent if it serves no trees, as under {@code belay run}
 * @param closed whether this is its last status
 */
public record BelayStatus(
    String node,
    Map<Service, String> services,
    List<MissionStatus> missions,
    List<Doubt> doubts,
    Optional<Server> server,
    boolean closed) {
  /** Under the node's name. It carries {@link #toJson} in a {@code std_msgs/String}. */
  public static final String TOPIC = "belay_status";

  /** What an operator can ask of a Belay. */
  public enum Service {
    PAUSE("~/pause", "std_srvs/srv/Trigger"),
    RESUME("~/resume", "std_srvs/srv/Trigger"),
    /** No other standard service type takes a text and returns success or failure. */
    RELEASE("~/release", "diagnostic_msgs/srv/AddDiagnostics"),
    RELOAD("~/reload", "std_srvs/srv/Trigger"),
    GET_LOADED_TREES("get_loaded_trees", "btcpp_ros2_interfaces/srv/GetTrees");

    private final String usualName;
    private final String type;

    Service(String usualName, String type) {
      this.usualName = usualName;
      this.type = type;
    }

    /** Its name before remapping. */
    public String usualName() {
      return usualName;
    }

    /** The same in every distribution, and bundled, since an older workspace may lack it. */
    public ServiceLayout layout() {
      return Interfaces.bundled(Distro.JAZZY).service(type);
    }
  }

  /**
   * A goal in doubt.
   *
   * @param description names the goal, its node and its action, and gives its outcome
   */
  public record Doubt(String id, String description, boolean movesRobot) {}

  /**
   * The node's server of trees.
   *
   * @param action the full name of its {@code ExecuteTree} action
   * @param trees how many trees it serves
   * @param paused whether an operator keeps the waiting missions from starting
   * @param trouble what an earlier mission did not finish; they then wait for a resume
   * @param refusedReload why the last reload was refused, if it was
   */
  public record Server(
      String action,
      int trees,
      boolean paused,
      Optional<String> trouble,
      Optional<String> refusedReload) {}

  public BelayStatus {
    services = Map.copyOf(services);
    missions = List.copyOf(missions);
    doubts = List.copyOf(doubts);
  }

  /** The missions that have not ended. */
  public List<MissionStatus> openMissions() {
    return missions.stream().filter(mission -> !mission.state().hasEnded()).toList();
  }

  /** One line of JSON, with the format's version. */
  public String toJson() {
    return StatusJson.write(this);
  }

  /**
   * Reads the text of {@link #toJson}.
   *
   * @throws IllegalArgumentException if it is malformed, or of another version
   */
  public static BelayStatus fromJson(String text) {
    return StatusJson.read(text);
  }
}
