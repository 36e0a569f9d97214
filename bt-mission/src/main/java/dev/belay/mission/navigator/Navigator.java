package dev.belay.mission.navigator;

import static java.util.Objects.requireNonNull;

import dev.belay.core.TreeOptions;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.mission.BelayNode;
import dev.belay.msg.ActionType;
import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ActionServer;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.transport.Remapping;
import java.security.SecureRandom;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a node replace Nav2's {@code bt_navigator}: a lifecycle node with a bond, which reads that
 * node's parameters and serves its actions. Thread-safe.
 *
 * <pre>{@code
 * BelayNode node = BelayNode.builder(Navigator.NODE_NAME)
 *     .arguments(args).environment(Navigator.environment(System.getenv())).start();
 * Navigator.serve(node, node::treeOptions, System.out::println);
 * }</pre>
 */
public final class Navigator {
  /** The name under which Nav2's lifecycle manager and parameter files know it. */
  public static final String NODE_NAME = "bt_navigator";

  private static final Logger LOG = LoggerFactory.getLogger(Navigator.class);
  private static final long LAST_RESULT_NANOS = 500_000_000;

  /** The state that exists between the transitions configure and cleanup. */
  private record Configured(Dispatcher dispatcher, Bond bond) {}

  private final BelayNode node;
  private final RosContext ros;
  private final Supplier<TreeOptions.Builder> options;
  private final Consumer<String> progress;
  private final ThreadPoolExecutor worker =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("navigator"),
          new ThreadPoolExecutor.DiscardPolicy());

  /**
   * They are kept after the cleanup transition, since a goal in doubt stays open. Only transitions
   * use the set.
   */
  private final Set<Kind> served = EnumSet.noneOf(Kind.class);

  private final LifecycleServer lifecycle;
  private volatile @Nullable Configured configured;

  private Navigator(
      BelayNode node, Supplier<TreeOptions.Builder> options, Consumer<String> progress) {
    this.node = node;
    this.ros = node.ros();
    this.options = options;
    this.progress = progress;
    ros.<AutoCloseable>own(worker::shutdown);
    lifecycle = new LifecycleServer(ros, this::change);
  }

  /**
   * The variables to build the node with: these, and a DDS lease that is shorter than a bond's
   * timeout. Otherwise the lifecycle manager would call a navigator that has died, and wait for
   * ever.
   */
  public static Map<String, String> environment(Map<String, String> given) {
    Map<String, String> variables = new HashMap<>(given);
    variables.putIfAbsent("BELAY_DDS_LEASE_SECONDS", "3");
    return Map.copyOf(variables);
  }

  /**
   * Serves until the node closes. It waits to be configured and activated, unless the parameter
   * {@code autostart_node} is true.
   *
   * @param options gives each tree's, starting from {@link BelayNode#treeOptions}
   * @param progress receives a line at each change of state, and as each goal starts or ends
   */
  public static Navigator serve(
      BelayNode node, Supplier<TreeOptions.Builder> options, Consumer<String> progress) {
    boolean autostart =
        node.services()
            .declare("autostart_node", false, "Whether it configures and activates itself");
    var navigator = new Navigator(node, options, progress);
    if (autostart) {
      var unused = navigator.bringUp();
    }
    return navigator;
  }

  /**
   * Configures and activates it, in place of a lifecycle manager.
   *
   * @return whether it has become active; if not, the log says why
   */
  public CompletableFuture<Boolean> bringUp() {
    return lifecycle
        .begin(LifecycleServer.Change.CONFIGURE)
        .thenCompose(done -> lifecycle.begin(LifecycleServer.Change.ACTIVATE));
  }

  private void change(LifecycleServer.Change change) {
    switch (change) {
      case CONFIGURE -> configure();
      case ACTIVATE -> activate(requireNonNull(configured));
      case DEACTIVATE -> deactivate(requireNonNull(configured)).join();
      case ACTIVE_SHUTDOWN -> {
        deactivate(requireNonNull(configured)).join();
        cleanUp();
      }
      case CLEANUP, UNCONFIGURED_SHUTDOWN, INACTIVE_SHUTDOWN -> cleanUp();
    }
  }

  private void configure() {
    Settings settings = Settings.read(node.services(), ros.interfaces());
    Map<Kind, TreeSupply> supplies = loadTrees(settings);
    node.services().warnOfUnknownParameters();
    configured =
        new Configured(
            new Dispatcher(node, settings, supplies, worker, progress),
            new Bond(ros, settings.bondPeriod()));
    for (Kind kind : supplies.keySet()) {
      if (served.add(kind)) {
        offer(kind);
      }
    }
  }

  private Map<Kind, TreeSupply> loadTrees(Settings settings) {
    var catalog = new TreeCatalog(node.loader(), settings.folders());
    Map<Kind, TreeSupply> supplies = new EnumMap<>(Kind.class);
    try {
      settings
          .lanes()
          .forEach(
              (kind, lane) ->
                  supplies.put(
                      kind, new TreeSupply(lane, catalog, options, settings.alwaysReloads())));
    } catch (RuntimeException e) {
      supplies.values().forEach(TreeSupply::close);
      if (!settings.libraries().isEmpty()) {
        LOG.error(
            "Belay cannot load the C++ plugins {}. Give their nodes as a Java plugin, or as a RosAction with that ID",
            settings.libraries());
      }
      throw e;
    }
    return supplies;
  }

  private void offer(Kind kind) {
    var handler =
        new ActionHandler<Message, Message, Message>() {
          @Override
          public CompletionStage<Boolean> accept(Message goal) {
            return CompletableFuture.completedStage(dispatcherFor(kind).isPresent());
          }

          @Override
          public void start(ServerGoal<Message, Message, Message> goal) {
            dispatcherFor(kind).orElseThrow().submit(kind, goal);
          }
        };
    var server = ros.actionServer(ActionType.dynamic(kind.type), kind.action, handler);
    if (kind == Kind.TO_POSE) {
      followGoalPose(server);
    }
    // This closes before the action server, so the halted goal's client still gets its result.
    ros.<AutoCloseable>own(this::close);
  }

  private Optional<Dispatcher> dispatcherFor(Kind kind) {
    return Optional.ofNullable(configured)
        .map(Configured::dispatcher)
        .filter(dispatcher -> dispatcher.takes(kind));
  }

  /** RViz sends its goals on a topic. */
  private void followGoalPose(ActionServer<Message, Message, Message> server) {
    MessageLayout pose = ros.interfaces().message(PoseStamped.TYPE.name());
    Message blank = ros.interfaces().action(Kind.TO_POSE.type).goal().defaults();
    var random = new SecureRandom();
    ros.own(
        FeedSource.of(ros.transport())
            .feed(
                ros.resolve(Remapping.Kind.TOPIC, "goal_pose"),
                pose,
                TopicReader.ANY_PUBLISHER,
                /* reliableIfOffered= */ true,
                (sender, cdr, superseded) ->
                    server.submit(
                        GoalId.random(random), blank.with("pose", Cdr.decode(pose, cdr)))));
  }

  private void activate(Configured parts) {
    parts.dispatcher.activate();
    parts.bond.start();
    progress.accept("the navigator is active");
  }

  private CompletableFuture<?> deactivate(Configured parts) {
    return parts
        .dispatcher
        .deactivate()
        .thenRun(parts.bond::stop)
        .thenRun(() -> progress.accept("the navigator is inactive"));
  }

  private void cleanUp() {
    Configured parts = configured;
    configured = null;
    if (parts != null) {
      parts.dispatcher.close();
      parts.bond.close();
    }
  }

  private void close() {
    Configured parts = configured;
    if (parts != null) {
      ros.scheduler()
          .await(parts.dispatcher.deactivate(), ros.scheduler().nanos() + LAST_RESULT_NANOS);
    }
    cleanUp();
  }
}
