package dev.belay.core;

import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimedTest {
  private final Leaves leaves = new Leaves();
  private final VirtualClock steady = new VirtualClock();
  private final TreeOptions.Builder options = TreeOptions.builder().steadyClock(steady);

  private Tree load(String body) {
    return new TreeLoader(leaves.registry).loadText(v4(body), options.build());
  }

  @ParameterizedTest
  @CsvSource({
    "<Sleep msec='0'/>, SUCCESS, 0",
    "<Sleep msec='3'/>, SUCCESS, 3",
    "<Sleep msec='1234'/>, SUCCESS, 1234",
    "<Delay delay_msec='25'><AlwaysFailure/></Delay>, FAILURE, 25",
    "<Timeout msec='25'><Sleep msec='26'/></Timeout>, FAILURE, 25",
    "<Timeout msec='25'><Sleep msec='25'/></Timeout>, FAILURE, 25",
    "<Timeout msec='25'><Sleep msec='24'/></Timeout>, SUCCESS, 24",
    "<Timeout msec='0'><Sleep msec='500'/></Timeout>, SUCCESS, 500",
    "<Repeat num_cycles='3'><Delay delay_msec='7'><AlwaysSuccess/></Delay></Repeat>, SUCCESS, 21",
    "<RetryUntilSuccessful num_attempts='2'><Timeout msec='8'><Sleep msec='9'/></Timeout></RetryUntilSuccessful>, FAILURE, 16",
    "<Sequence><SetBlackboard output_key='t' value='5'/><Script code='t += 2'/><Sleep msec='{t}'/></Sequence>, SUCCESS, 7"
  })
  void endsOnTimeWhateverTheTickPeriod(String body, Status result, long millis) {
    assertThat(load(body).run()).isEqualTo(result);
    assertThat(steady.millis()).isEqualTo(millis);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Sleep msec='2000000'/>",
        "<Delay delay_msec='2000000'><AlwaysSuccess/></Delay>",
        "<Inverter><Timeout msec='2000000'><Act script='R'/></Timeout></Inverter>"
      })
  void followsSimulatedTimeThatPausesJumpsAndGoesBack(String body) {
    var seconds = new AtomicLong();
    options.clock(() -> seconds.get() * 1_000_000_000);
    Tree tree = load(body);
    for (long now : new long[] {0, 0, 1000, 5, 1004}) {
      seconds.set(now);
      assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    }
    seconds.set(1005);
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aPausedClockDoesNotSpinTheLoop() {
    options.clock(() -> 0);
    Tree tree = load("<Sleep msec='0.001'/>");
    steady.after(100, tree::halt);
    tree.run();
    assertThat(steady.waits).isEqualTo(100);
  }

  @Test
  void aHaltRestartsTheDelay() {
    Tree tree = load("<Delay delay_msec='30'><AlwaysSuccess/></Delay>");
    steady.after(20, tree::halt);
    tree.run();
    tree.run();
    assertThat(steady.millis()).isEqualTo(50);
  }

  @Test
  void theTickPeriodCanChangeInARun() {
    Tree tree = load("<Act script='RRRS'/>");
    steady.after(4, () -> tree.setTickPeriod(Duration.ofMillis(100)));
    tree.run();
    assertThat(steady.millis()).isEqualTo(204);
  }
}
