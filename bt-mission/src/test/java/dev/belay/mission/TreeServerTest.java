package dev.belay.mission;

import static dev.belay.mission.Site.NOTHING;
import static dev.belay.mission.Site.WORK;
import static dev.belay.mission.Site.endOf;
import static dev.belay.mission.Site.obey;
import static dev.belay.mission.Site.until;
import static dev.belay.mission.Site.waits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.mission.TreeServer.WhenBusy;
import dev.belay.mission.operator.Answer;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.mission.operator.RemoteBelay;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.NodeName;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Reloads, and what an operator can see. */
class TreeServerTest {
  @RegisterExtension final Site site = new Site();

  @Test
  void aReloadIsForTheMissionsThatHaveNotStarted() throws Exception {
    site.trees.put("Work", "<Sequence>" + WORK + "<Script code=\"result := 'old'\"/></Sequence>");
    site.trees.put("Gone", WORK);
    site.serve(WhenBusy.QUEUE);
    var running = site.send("Work", 1);
    var work = site.robotGets(1);
    var waiting = site.send("Work", 2);
    var removed = site.send("Gone", 3);
    waits(removed, "number 2");
    assertThat(site.remote.trees()).containsExactly("Gone", "Work");

    site.trees.remove("Gone");
    site.trees.put("Work", "<Script code=\"result := 'new'\"/>");
    assertThat(site.remote.reload()).isEqualTo(new Answer(true, "1 tree is in service"));

    assertThat(site.remote.trees()).containsExactly("Work");
    assertThat(work.state()).isEqualTo(GoalState.EXECUTING);
    work.succeed(NOTHING);
    assertThat(endOf(running)).isEqualTo("SUCCEEDED: old");
    assertThat(endOf(waiting)).isEqualTo("SUCCEEDED: new");
    assertThat(endOf(removed)).startsWith("ABORTED: there is no tree \"Gone\"");
  }

  @Test
  void aBrokenEditLeavesTheOldTreesInService() throws Exception {
    site.serve(WhenBusy.REJECT);
    site.trees.put("Work", "<AlwaysSuccess/>");
    site.trees.put("Bad", "<Sequence>" + "<AlwaysSucess/>\n".repeat(2) + "</Sequence>");

    Answer answer = site.remote.reload();

    assertThat(answer.success()).isFalse();
    assertThat(answer.message().lines().skip(1))
        .hasSize(2)
        .allMatch(line -> line.contains("error") && line.contains("AlwaysSucess"));
    assertThat(site.node.status().server().orElseThrow().refusedReload()).isPresent();
    assertThat(site.remote.trees()).containsExactly("Work");
    site.send("Work", 1);
    site.robotGets(1);

    site.trees.clear();
    assertThat(site.remote.reload().message()).contains("there is no tree");
    site.trees.put("Mended", WORK);
    assertThat(site.remote.reload().success()).isTrue();
    assertThat(site.node.status().server().orElseThrow().refusedReload()).isEmpty();
  }

  /** The hash is the one that Jazzy's rosidl gives BehaviorTree.ROS2's definition. */
  @Test
  void theListOfTreesHasTheNameAndTypeThatClientsExpect() {
    site.serve(WhenBusy.REJECT);
    assertThat(site.operator.transport().graph().announcements())
        .filteredOn(end -> end.name().equals("/get_loaded_trees"))
        .extracting(end -> end.typeHash().orElseThrow())
        .contains("RIHS01_49c683a4512f2b398a1ae5d6ab9a3204c3164af90ef8574719c4dd1281287f00");
  }

  @Test
  void aServerDoesNotStartOnBrokenTrees() {
    site.trees.put("Bad", "<AlwaysSucess/>");
    assertThatThrownBy(() -> site.serve(WhenBusy.REJECT))
        .isInstanceOf(RefusedTreesException.class)
        .hasMessageContaining("AlwaysSucess");
    assertThat(site.node.status().server()).isEmpty();
  }

  @Test
  void fixedTreesAreServedWithoutReloads() throws Exception {
    BelayNode node = site.open(NodeName.of("belay"));
    TreeServer.serve(node, "missions", site.read(node), node::treeOptions, line -> {});
    site.remote = site.find("/belay").get(0);

    var mission = site.send("Work", 1);
    site.robotGets(1).succeed(NOTHING);

    assertThat(mission.action()).isEqualTo("/missions");
    assertThat(endOf(mission)).startsWith("SUCCEEDED");
    assertThatThrownBy(site.remote::reload).hasMessage("/belay does not offer ~/reload");
  }

  @Test
  void eachServerOfANamespaceIsFoundAndGivesItsOwnTrees() {
    for (String name : List.of("/fleet/a", "/fleet/b", "/fleeting/c")) {
      int slash = name.lastIndexOf('/');
      BelayNode node = site.open(new NodeName(name.substring(0, slash), name.substring(slash + 1)));
      site.trees.put(name.replace('/', '_'), WORK);
      TreeServer.builder(node, () -> site.read(node)).action("~/run").start();
      site.trees.remove(name.replace('/', '_'));
    }

    List<RemoteBelay> found = site.find("/fleet");

    assertThat(found).extracting(RemoteBelay::name).containsExactly("/fleet/a", "/fleet/b");
    found.forEach(
        belay -> assertThat(belay.trees()).containsExactly("Work", belay.name().replace('/', '_')));
    assertThat(RemoteBelay.find(site.operator, "/other", Duration.ZERO)).isEmpty();
  }

  @Test
  void aMissionWithNoServerShowsItsLeavesAndItsEnd() throws Exception {
    BelayNode node = site.open(NodeName.of("belay"));
    Mission mission =
        node.start(
            site.read(node).instantiate(node.treeOptions().setLiteral("payload", "1").build()));
    obey(site.robotGets(1));
    RemoteBelay remote = site.find("/belay").get(0);
    until(
        () ->
            remote
                .status()
                .missions()
                .equals(
                    List.of(new MissionStatus("1", "Work", State.RUNNING, "", List.of("work")))));

    node.close();

    assertThat(mission.await().status()).isEqualTo(Status.IDLE);
    until(() -> remote.status().closed());
    assertThat(remote.status().missions())
        .extracting(MissionStatus::state)
        .containsExactly(State.CANCELED);
  }
}
