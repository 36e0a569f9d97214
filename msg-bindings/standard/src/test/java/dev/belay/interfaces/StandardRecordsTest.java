package dev.belay.interfaces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.interfaces.action_msgs.GoalStatus;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.FollowWaypoints;
import dev.belay.interfaces.nav2_msgs.MissedWaypoint;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.interfaces.unique_identifier_msgs.UUID;
import dev.belay.msg.Cdr;
import dev.belay.msg.Distro;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StandardRecordsTest {
  private final Interfaces humble = Interfaces.bundled(Distro.HUMBLE);
  private final Interfaces jazzy = Interfaces.bundled(Distro.JAZZY);

  @ParameterizedTest
  @EnumSource
  void aRecordCrossesTheWireInEitherDistribution(Distro distro) {
    PoseStamped pose =
        PoseStamped.builder()
            .header(Header.builder().frameId("map").build())
            .pose(Pose.builder().position(new Point(3, 4, 0)).build())
            .build();
    NavigateToPose.Goal goal = NavigateToPose.Goal.builder().pose(pose).build();
    MessageLayout layout = Interfaces.bundled(distro).action(NavigateToPose.TYPE.name()).goal();

    Message received =
        Cdr.decode(layout, Cdr.encode(NavigateToPose.TYPE.goal().toMessage(goal, layout)));

    assertThat(received.get("pose.pose.position.y")).isEqualTo(4.0);
    assertThat(received.get("pose.pose.orientation.w")).isEqualTo(1.0);
    assertThat(NavigateToPose.TYPE.goal().fromMessage(received))
        .isEqualTo(goal)
        .hasSameHashCodeAs(goal);
  }

  @Test
  void anIncomingFieldThatTheLayoutLacksTakesItsDefault() {
    Message result =
        humble.message(Spin.Result.TYPE.name()).defaults().with("total_elapsed_time.sec", 3);

    assertThat(Spin.Result.TYPE.fromMessage(result))
        .returns(3, r -> r.totalElapsedTime().sec())
        .returns(Spin.Result.NONE, Spin.Result::errorCode);
  }

  @Test
  void anOutgoingFieldThatTheLayoutLacksMustNotBeSet() {
    MessageLayout layout = humble.message(FollowPath.Goal.TYPE.name());
    FollowPath.Goal goal = FollowPath.Goal.builder().controllerId("c").build();

    assertThat(layout.convert(goal).get("controller_id")).isEqualTo("c");
    assertThatThrownBy(() -> layout.convert(goal.toBuilder().progressCheckerId("p").build()))
        .isInstanceOf(FieldException.class)
        .hasMessageContainingAll("progress_checker_id", "lacks it");
  }

  @Test
  void aFieldWhoseTypeChangedHasAComponentForEachDistribution() {
    MessageLayout old = humble.message(FollowWaypoints.Result.TYPE.name());
    MessageLayout current = jazzy.message(FollowWaypoints.Result.TYPE.name());
    FollowWaypoints.Result indexes =
        FollowWaypoints.Result.builder().missedWaypointsHumble(1, 2).build();
    FollowWaypoints.Result waypoints =
        FollowWaypoints.Result.builder()
            .missedWaypoints(MissedWaypoint.builder().index(1).build())
            .build();

    assertThat(old.convert(indexes).get("missed_waypoints")).isEqualTo(List.of(1, 2));
    assertThat(FollowWaypoints.Result.TYPE.fromMessage(old.convert(indexes))).isEqualTo(indexes);
    assertThat(FollowWaypoints.Result.TYPE.fromMessage(current.convert(waypoints)))
        .isEqualTo(waypoints);
    assertThat(FollowWaypoints.Result.TYPE.asMap(indexes))
        .containsEntry("missed_waypoints", List.of(1, 2));
    assertThatThrownBy(() -> old.convert(waypoints)).hasMessageContaining("has it as int32[]");
  }

  @Test
  void recordsAreImmutableValues() {
    List<Double> positions = new ArrayList<>(List.of(1.0, 2.0));
    JointState state = JointState.builder().position(positions).build();
    positions.clear();

    assertThat(state).isEqualTo(JointState.builder().position(1, 2).build());
    assertThatThrownBy(() -> state.position().clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> JointState.builder().header(null).build()).hasMessage("header");
  }

  @Test
  void rangesAndSizesAreCheckedOnTheWayOut() {
    UUID shortId = UUID.builder().uuid(new byte[] {-1}).build();

    assertThat(shortId.uuid()).containsExactly(255);
    assertThat(shortId.uuidAsBytes()).containsExactly(-1);
    assertThatThrownBy(() -> jazzy.message(UUID.TYPE.name()).convert(shortId))
        .hasMessageContaining("takes 16 values, not 1");
    assertThatThrownBy(
            () ->
                jazzy
                    .message(GoalStatus.TYPE.name())
                    .convert(GoalStatus.builder().status(200).build()))
        .hasMessageContaining("out of range for int8");
  }

  @Test
  void aClassKnowsItsType() {
    assertThat(MessageType.of(Pose.class)).containsSame(Pose.TYPE);
    assertThat(MessageType.of(String.class)).isEmpty();
    assertThatThrownBy(() -> Pose.TYPE.fromMessage(jazzy.message("geometry_msgs/Point").defaults()))
        .isInstanceOf(FieldException.class);
  }
}
