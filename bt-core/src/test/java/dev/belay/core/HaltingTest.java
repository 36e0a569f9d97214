package dev.belay.core;

import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules 1 to 3 of halting, in virtual time. */
class HaltingTest {
  private static final Input<Integer> STOP_MS =
      Port.input("stop_ms", Integer.class, "").withDefault(0);
  private static final String FAIL_ON_TICK_2 = "<Act name='end' script='RF'/>";

  private final Leaves leaves = new Leaves();
  private final VirtualClock clock = new VirtualClock();
  private final List<String> log = new ArrayList<>();
  private final List<HaltCause> causes = new ArrayList<>();

  /** Behaves as a goal does: it is sent after the tick, and takes time to stop. */
  private final class Goal extends StatefulAction {
    private boolean wanted;

    Goal(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status onStart() {
      wanted = true;
      afterTick(() -> note(wanted ? "sent" : "dropped"));
      return Status.RUNNING;
    }

    @Override
    protected Status onRunning() {
      assertThat(haltCause()).isEmpty();
      return Status.RUNNING;
    }

    @Override
    protected void onHalted() {
      wanted = false;
      note("halted");
      causes.add(haltCause().orElseThrow());
      var stopped = new CompletableFuture<Boolean>();
      clock.after(read(STOP_MS), () -> stopped.complete(true));
      joinHaltWait(stopped);
      if (config().name().equals("faulty")) {
        throw new IllegalStateException("hook");
      }
    }

    @Override
    protected void onClosed() {
      note("closed");
    }

    private void note(String what) {
      log.add(config().name() + " " + what + " @" + clock.millis());
    }
  }

  /** Ticks all children, swallows what they throw, returns its port's status and halts nothing. */
  private static final class Careless extends Control {
    static final Input<Status> RESULT = Port.input("result", Status.class, "");

    Careless(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      try {
        IntStream.range(0, childCount()).forEach(this::tickChild);
      } catch (TickException e) {
        blackboard().set("caught", e.node().config().id());
      }
      return read(RESULT);
    }
  }

  private Tree load(String body, String... rest) {
    leaves
        .registry
        .register(NodeType.action("Goal", Goal::new).withPorts(STOP_MS))
        .register(NodeType.control("Careless", Careless::new).withPorts(Careless.RESULT))
        .register(
            NodeType.simpleAction(
                "Throw",
                node -> {
                  throw new IllegalStateException("boom");
                }))
        .register(
            NodeType.simpleAction(
                "HaltTree",
                node -> {
                  node.tree().halt();
                  return Status.SUCCESS;
                }));
    return new TreeLoader(leaves.registry)
        .loadText(v4(body, rest), TreeOptions.builder().steadyClock(clock).set("e", 1).build());
  }

  static Stream<String> everyParent() {
    String goal = "<Goal name='g' _onHalted='n += 1'/>";
    Map<String, String> ports =
        Map.of(
            "Repeat",
            "num_cycles='2'",
            "ForEach",
            "items='a'",
            "RetryUntilSuccessful",
            "num_attempts='2'",
            "Timeout",
            "msec='9999'",
            "Delay",
            "delay_msec='0'",
            "Precondition",
            "if='true'",
            "SkipUnlessUpdated",
            "entry='e'",
            "WaitValueUpdate",
            "entry='e'");
    return new NodeRegistry()
        .types().stream()
            .filter(type -> type.kind() == NodeKind.CONTROL || type.kind() == NodeKind.DECORATOR)
            .map(
                type -> {
                  String id = type.id();
                  String children = goal;
                  if (id.startsWith("Switch")) {
                    children = "<AlwaysSuccess/>".repeat(id.charAt(6) - '0') + goal;
                  } else if (id.endsWith("Else")) {
                    children = "<AlwaysSuccess/>" + goal;
                  } else if (id.equals("PauseWhen")) {
                    children = "<AlwaysFailure/>" + goal;
                  } else if (id.startsWith("Try")) {
                    children = goal + "<AlwaysSuccess/>";
                  }
                  String given = id.startsWith("Loop") ? "queue='1'" : ports.getOrDefault(id, "");
                  return "<%s %s>%s</%s>".formatted(id, given, children, id);
                });
  }

  @ParameterizedTest
  @MethodSource("everyParent")
  @ValueSource(strings = "<SubTree ID='Sub' _autoremap='true'/>")
  void everyParentPassesAHaltDown(String branch) {
    Tree tree =
        load(
            "<Parallel>" + branch + "<Act script='RRF'/></Parallel>",
            tree("Sub", "<Goal name='g' _onHalted='n += 1'/>"));
    tree.blackboard().set("n", 0);
    assertThat(tree.run()).isEqualTo(Status.FAILURE);
    tree.halt();
    assertThat(log).filteredOn(line -> line.contains("halted")).hasSize(1);
    assertThat(tree.blackboard().get("n")).contains(1);
  }

  @Test
  void allCancelsLeaveBeforeTheOneWait() {
    Tree tree =
        load(
            "<Parallel><Sequence><Goal name='a' stop_ms='30'/></Sequence>"
                + "<Inverter><Goal name='b' stop_ms='20'/></Inverter>"
                + FAIL_ON_TICK_2
                + "</Parallel>");
    tree.tick();
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(log).endsWith("a halted @0", "b halted @0");
    assertThat(clock.waits).isEqualTo(1);
    assertThat(clock.millis()).isEqualTo(30);
    assertThat(causes.get(0)).isSameAs(causes.get(1));
    assertThat(causes.get(0)).hasToString("Parallel::1: failure_count reached");
  }

  @Test
  void theWaitEndsWithTheBudget() {
    Tree tree = load("<Parallel><Goal stop_ms='800'/><Goal stop_ms='800'/></Parallel>");
    tree.tick();
    tree.halt();
    assertThat(clock.millis()).isEqualTo(50);
    tree.setHaltBudget(Duration.ofMillis(7));
    tree.tick();
    tree.halt();
    assertThat(clock.millis()).isEqualTo(57);
  }

  @Test
  void aParallelCanHaltBackwards() {
    Tree tree = load("<Parallel halt_order='reverse'><Goal name='a'/><Goal name='b'/></Parallel>");
    tree.tick();
    tree.halt();
    assertThat(log).endsWith("b halted @0", "a halted @0");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 3, RS, SUCCESS, success_count reached",
    "1, 1, RF, FAILURE, failure_count reached",
    "3, 3, RF, FAILURE, success_count out of reach"
  })
  void aParallelSaysWhyItEnded(int success, int failure, String script, Status end, String rule) {
    Tree tree =
        load(
            "<Parallel success_count='%d' failure_count='%d'><Goal/><Goal/><Act script='%s'/></Parallel>"
                .formatted(success, failure, script));
    assertThat(tree.run()).isEqualTo(end);
    assertThat(causes).extracting(HaltCause::rule).containsExactly(rule, rule);
  }

  @Test
  void aNewBranchLeavesAfterTheOldOneHasStopped() {
    Tree tree =
        load(
            "<ReactiveFallback><Sequence><Cond script='FS'/><Goal name='dock'/></Sequence>"
                + "<Goal name='work' stop_ms='20'/></ReactiveFallback>");
    tree.tick();
    tree.tick();
    assertThat(log).containsExactly("work sent @0", "work halted @0", "dock sent @20");
  }

  @Test
  void anErrorHaltsInDeclarationOrderAndNamesTheNode() {
    Tree tree =
        load(
            "<Parallel><Goal name='a'/><Parallel><Goal name='b'/>\n<Throw/></Parallel></Parallel>");
    assertThatThrownBy(tree::tick)
        .isInstanceOf(TickException.class)
        .hasMessage("<text>:2: Throw::5: boom");
    assertThat(log).containsExactly("a halted @0", "b halted @0", "a dropped @0", "b dropped @0");
    assertThat(causes).extracting(HaltCause::kind).containsOnly(HaltCause.Kind.ERROR);
    assertThat(tree.nodes()).extracting(Node::status).containsOnly(Status.IDLE);
  }

  @Test
  void anErrorRunsTheCleanUpOfWhatWasAtWork() {
    Tree tree =
        load(
            "<Parallel><Sequence _onHalted='busy := 1'><Goal/></Sequence>"
                + "<Sequence _onHalted='idle := 1'><Throw/></Sequence></Parallel>");
    assertThatThrownBy(tree::tick).isInstanceOf(TickException.class);
    assertThat(tree.blackboard().snapshot()).containsKey("busy").doesNotContainKey("idle");
  }

  @Test
  void hooksAndObserversThatThrowStopNothing() {
    Tree tree = load("<Parallel><Goal name='faulty'/><Goal name='b'/></Parallel>");
    List<String> heard = new ArrayList<>();
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onHalt(Node node, HaltCause cause, int order) {
            heard.add(order + " " + node);
            throw new IllegalStateException("observer");
          }

          @Override
          public void onHookError(Node node, String hook, Throwable error) {
            heard.add(node + " " + hook + " " + error.getMessage());
          }
        });
    tree.tick();
    tree.halt();
    assertThat(log).endsWith("faulty halted @0", "b halted @0");
    assertThat(heard).containsExactly("0 faulty", "faulty onHalted hook", "1 b", "2 Parallel::1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SUCCESS", "FAILURE", "SKIPPED"})
  void aCarelessControlLeaksNothing(String result) {
    load("<Parallel success_count='2' failure_count='2'><Careless result='%s'><Goal name='g'/></Careless><Act script='R'/><Act script='R'/></Parallel>"
            .formatted(result))
        .tick();
    assertThat(log).containsExactly("g halted @0", "g dropped @0");
  }

  @Test
  void aBranchThatThrewIsHaltedEvenIfItsParentCatches() {
    Tree tree =
        load(
            "<Careless result='RUNNING'><Goal name='a'/>"
                + "<Parallel><Goal name='b'/><Throw/></Parallel></Careless>");
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    assertThat(tree.blackboard().get("caught")).contains("Throw");
    assertThat(log).containsExactly("b halted @0", "a sent @0", "b dropped @0");
  }

  @Test
  void haltingAndClosingAgainDoNothing() {
    Tree tree = load("<Goal name='g'/>");
    tree.tick();
    tree.halt();
    tree.halt();
    tree.close();
    tree.close();
    assertThat(tree.tick()).isEqualTo(Status.IDLE);
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).containsExactly("g sent @0", "g halted @0", "g closed @0");
  }

  @Test
  void closeHaltsAndWaitsBeforeNodesAreClosed() {
    Tree tree = load("<Goal name='g' stop_ms='5'/>");
    tree.tick();
    tree.close();
    assertThat(log).endsWith("g halted @0", "g closed @5");
    assertThat(causes.get(0).kind()).isEqualTo(HaltCause.Kind.CLOSE);
  }

  @Test
  void aHaltFromAHookComesAtTheEndOfTheTickBeforeAnythingLeaves() {
    Tree tree = load("<Parallel><HaltTree/><Goal name='g'/></Parallel>");
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).containsExactly("g halted @0", "g dropped @0");
  }

  @Test
  void aHaltDuringTheWaitComesBeforeAnythingLeaves() {
    Tree tree =
        load(
            "<Fallback><Timeout msec='10'><Goal name='a' stop_ms='20'/></Timeout>"
                + "<Goal name='b'/></Fallback>");
    clock.after(15, tree::halt);
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).containsExactly("a sent @0", "a halted @10", "b halted @30", "b dropped @30");
  }

  @Test
  void aHaltFromAnObserverEndsTheRun() {
    Tree tree = load("<Goal name='g'/>");
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            tree.halt();
          }

          @Override
          public void onTreeHalted(HaltCause cause) {
            tree.halt();
          }
        });
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).containsExactly("g sent @0", "g halted @0");
  }

  @Test
  void aHaltBetweenTicksEndsTheRunAndTheTreeCanRunAgain() {
    Tree tree = load("<Timeout msec='100'><Goal name='g'/></Timeout>");
    clock.after(25, tree::halt);
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(tree.run()).isEqualTo(Status.FAILURE);
    assertThat(log).containsExactly("g sent @0", "g halted @25", "g sent @25", "g halted @125");
  }

  @Test
  void aHaltJustBeforeTheFirstRunIsNotLost() {
    Tree tree = load("<Goal/>");
    tree.halt();
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).isEmpty();
  }

  @Test
  void aRequestedHaltIsLeftToTheRunAndWakesIt() {
    Tree tree = load("<Goal name='g' stop_ms='20'/>");
    clock.after(
        15,
        () -> {
          tree.requestHalt();
          log.add("asked @" + clock.millis());
        });
    assertThat(tree.run()).isEqualTo(Status.IDLE);
    assertThat(log).containsExactly("g sent @0", "asked @15", "g halted @15");
  }

  @Test
  void aRequestedHaltTakesThePlaceOfTheNextTick() {
    Tree tree = load("<Goal name='g'/>");
    tree.requestHalt();
    assertThat(tree.tick()).isEqualTo(Status.IDLE);
    assertThat(log).isEmpty();
  }

  @Test
  void anInterruptHaltsWaitsAndStaysSet() {
    Tree tree = load("<Goal name='g' stop_ms='20'/>");
    clock.after(15, Thread.currentThread()::interrupt);
    Status status = tree.run();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(status).isEqualTo(Status.IDLE);
    assertThat(causes.get(0).kind()).isEqualTo(HaltCause.Kind.INTERRUPT);
    assertThat(clock.millis()).isEqualTo(35);
  }

  @Test
  void observersSeeEachTransition() {
    Tree tree = load("<Sequence name='s'><Act name='a' script='RS'/></Sequence>");
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTransition(Node node, Status from, Status to) {
            log.add(node + " " + to);
          }

          @Override
          public void onTickEnd(Status status) {
            log.add("| " + status);
          }
        });
    tree.run();
    assertThat(String.join(", ", log))
        .isEqualTo(
            "s RUNNING, a RUNNING, | RUNNING, a SUCCESS, a IDLE, s SUCCESS, s IDLE, | SUCCESS");
  }
}
