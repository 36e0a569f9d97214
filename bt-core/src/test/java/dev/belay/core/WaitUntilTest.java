package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WaitUntilTest {
  private static Tree load(String child) {
    return new TreeLoader(new NodeRegistry())
        .loadText(
            Xml.v4("<WaitUntil>" + child + "</WaitUntil>"),
            TreeOptions.builder().set("n", 0).build());
  }

  @Test
  void itAsksOnceATickUntilTheChildSucceeds() {
    try (Tree tree = load("<ScriptCondition code='n += 1; n == 3'/>")) {
      assertThat(List.of(tree.tick(), tree.tick(), tree.tick()))
          .containsExactly(Status.RUNNING, Status.RUNNING, Status.SUCCESS);
    }
  }

  @Test
  void aSkippedChildHasNotSucceeded() {
    try (Tree tree = load("<AlwaysSuccess _skipIf='n == 0'/>")) {
      assertThat(tree.tick()).isEqualTo(Status.RUNNING);
      tree.blackboard().set("n", 1);
      assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    }
  }

  @Test
  void aChildThatWakesTheTreeEachTimeDoesNotMakeItSpin() {
    var clock = new VirtualClock();
    String child =
        "<Parallel><Repeat num_cycles='2'><AlwaysSuccess/></Repeat><ScriptCondition code='n += 1; n > 50'/></Parallel>";
    Tree tree =
        new TreeLoader(new NodeRegistry())
            .loadText(
                Xml.v4("<WaitUntil>" + child + "</WaitUntil>"),
                TreeOptions.builder().steadyClock(clock).set("n", 0).build());

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(clock.millis()).isEqualTo(50);
  }
}
