import dev.belay.core.NodeConfig;
import dev.belay.core.NodeRegistry;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.rcljava.binding.RclJava;
import dev.belay.rcljava.mapping.RclJavaTypes;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalResult;
import example_interfaces.action.Fibonacci_Feedback;
import example_interfaces.action.Fibonacci_Goal;
import example_interfaces.action.Fibonacci_Result;
import java.util.List;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.node.Node;

/** An rcljava application that sends its own messages as goals, from its own node. */
public final class Race {
  private static final ActionType<Fibonacci_Goal, Fibonacci_Feedback, Fibonacci_Result> FIBONACCI =
      RclJavaTypes.action(Fibonacci_Goal.class, Fibonacci_Feedback.class, Fibonacci_Result.class);

  /** The Sleep ends the Parallel, which cancels the goal. */
  private static final String TREE =
      """
      <root BTCPP_format="4">
        <BehaviorTree ID="Race">
          <Parallel success_count="1">
            <Count/>
            <Sleep msec="3000"/>
          </Parallel>
        </BehaviorTree>
      </root>
      """;

  private static final class Count
      extends RosActionNode<Fibonacci_Goal, Fibonacci_Feedback, Fibonacci_Result> {
    Count(NodeConfig config) {
      super(config, FIBONACCI, "fibonacci");
    }

    @Override
    protected Fibonacci_Goal goal() {
      return new Fibonacci_Goal().setOrder(40);
    }
  }

  public static void main(String[] arguments) {
    RCLJava.rclJavaInit();
    Node node = RCLJava.createNode("race");
    Interfaces sourced = Interfaces.resolve(List.of(), null, System.getenv());

    // The context starts a guardian, which cancels the goals if this process is killed.
    try (RosContext ros = RosContext.builder(RclJava.transportOn(node), sourced).build()) {
      GoalResult<Fibonacci_Result> answer =
          ros.actionClient(FIBONACCI, "fibonacci")
              .asyncSendGoal(new Fibonacci_Goal().setOrder(3))
              .result()
              .join();
      System.out.println("first goal: " + answer.map(Fibonacci_Result::getSequenceAsList));

      NodeRegistry nodes = new NodeRegistry().register(RosActionNode.type("Count", Count::new));
      TreeOptions options = TreeOptions.builder().service(RosContext.class, ros).build();
      try (Tree tree = new TreeLoader(nodes).loadText(TREE, options)) {
        System.out.println("tree: " + tree.run());
      }
      System.out.println("goals still running: " + ros.awaitStops().size());
    }
    // Last, because a node that is gone cannot send a cancel.
    RCLJava.shutdown();
  }
}
