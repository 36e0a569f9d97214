package dev.belay.monitor;

import static java.time.Duration.ofMillis;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.ros2.RosActionNode;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A base and an arm in virtual time, and trees that drive them. */
public final class Scene {
  public static final String MARKUP = "<img src=x onerror=\"document.title='injected'\"></script>";

  /** Ten nodes. Setting {@code spill} ends the Parallel, which halts both goals. */
  private static final String MISSION =
      """
      <Sequence name="mission">
        <Script name="prepare" code="angle := 1.5"/>
        <Parallel name="fetch" success_count="1" failure_count="1">
          <Move name="&lt;script&gt;" action_name="base" angle="{angle}"/>
          <Timeout msec="60000"><Move name="reach" action_name="arm" angle="0.5"/></Timeout>
          <KeepRunningUntilFailure name="watch">
            <Inverter><ScriptCondition name="spill seen" code="spill"/></Inverter>
          </KeepRunningUntilFailure>
        </Parallel>
        <Move name="return" action_name="base" angle="0"/>
      </Sequence>
      """;

  /** Setting {@code low} pauses the drive. The cleanup has a second to stow the arm. */
  private static final String ORDER =
      """
      <TryFinally name="&lt;b&gt;tidy" timeout="1000">
        <PauseWhen name="battery">
          <ScriptCondition name="is low" code="low"/>
          <Sequence name="pick">
            <AlwaysSuccess name="plan"/>
            <Move name="drive" action_name="base" angle="1" resumable="true"/>
          </Sequence>
          <Sleep name="charge" msec="2000"/>
        </PauseWhen>
        <Move name="stow" action_name="arm" angle="0" resumable="true"/>
      </TryFinally>
      """;

  private static final class Move extends RosActionNode<Spin.Goal, Spin.Feedback, Spin.Result> {
    static final Input<Double> ANGLE = Port.input("angle", Double.class, "How far to turn");

    Move(NodeConfig config) {
      super(config, Spin.TYPE, "base");
    }

    @Override
    protected Spin.Goal goal() {
      return Spin.Goal.builder().targetYaw(read(ANGLE).floatValue()).build();
    }
  }

  final RosTestBench bench;
  public final ScriptedServer<Spin.Goal, Spin.Feedback, Spin.Result> base;
  public final ScriptedServer<Spin.Goal, Spin.Feedback, Spin.Result> arm;

  public Scene(RosTestBench bench) {
    this.bench = bench;
    bench.registry().register(RosActionNode.type("Move", Move::new).withPorts(Move.ANGLE));
    base = bench.server(Spin.TYPE, "base");
    arm = bench.server(Spin.TYPE, "arm");
    base.script()
        .runForever()
        .stopAfter(ofMillis(200))
        .feedbackEvery(ofMillis(100), new Spin.Feedback(0.75f));
    arm.script().runForever().stopAfter(ofMillis(30));
  }

  public Tree mission() {
    return bench.tree(MISSION, bench.options().set("spill", false).set("note", MARKUP));
  }

  /** A mission with a pause and a cleanup. Stowing takes 600 ms. */
  public Tree order() {
    arm.script().succeedAfter(ofMillis(600));
    return bench.tree(ORDER, bench.options().set("low", false));
  }

  /** 500 nodes, most of them in 70 subtrees. Each shelf takes two goals. */
  public Tree warehouse(Path folder) throws IOException {
    StringBuilder aisles = new StringBuilder();
    int shelf = 0;
    for (int aisle = 1; aisle <= 7; aisle++) {
      aisles.append("<Sequence name='aisle %d'>".formatted(aisle));
      for (int n = 0; n < 10; n++) {
        aisles.append("<SubTree ID='Visit' name='shelf %d'/>".formatted(++shelf));
      }
      aisles.append("</Sequence>");
    }
    String xml =
        """
        <root BTCPP_format="4" main_tree_to_execute="Warehouse">
          <BehaviorTree ID="Warehouse">
            <ReactiveSequence name="while safe">
              <ScriptCondition name="no spill" code="!spill"/>
              <Sequence name="round">%s</Sequence>
            </ReactiveSequence>
          </BehaviorTree>
          <BehaviorTree ID="Visit">
            <Fallback name="scan once">
              <ScriptCondition name="scanned" code="false"/>
              <Timeout msec="9000">
                <Parallel name="approach">
                  <Move name="drive" action_name="base" angle="1"/>
                  <Move name="aim camera" action_name="arm" angle="0.3"/>
                </Parallel>
              </Timeout>
            </Fallback>
          </BehaviorTree>
        </root>
        """
            .formatted(aisles);
    base.script().succeedAfter(ofMillis(900));
    arm.script().succeedAfter(ofMillis(600));
    return bench.tree(
        Files.writeString(folder.resolve("warehouse.xml"), xml),
        bench.options().set("spill", false));
  }

  /** Raises the alarm, and lets the goals stop. */
  public void spill(Tree tree) {
    tree.blackboard().set("spill", true);
    tree.tick();
    bench.clock().advance(ofMillis(300));
  }
}
