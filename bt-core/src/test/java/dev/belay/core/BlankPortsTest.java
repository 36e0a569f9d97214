package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groot saves a port that was left blank as "". */
class BlankPortsTest {
  private static final Input<Integer> COUNT = Port.input("count", Integer.class, "").withDefault(7);
  private static final Input<Double> LIMIT = Port.input("limit", Double.class, "");
  private static final Input<String> TEXT = Port.input("text", String.class, "").withDefault("x");
  private static final Input<List<Integer>> ITEMS = Port.listInput("items", Integer.class, "");
  private static final Output<Integer> CODE = Port.output("code", Integer.class, "");

  private final List<Object> seen = new ArrayList<>();
  private final TreeLoader loader =
      new TreeLoader(
              new NodeRegistry()
                  .register(
                      NodeType.simpleAction("Look", this::look)
                          .withPorts(COUNT, LIMIT, TEXT, ITEMS, CODE)))
          .strict();

  private Status look(NodeConfig node) {
    seen.addAll(
        List.of(node.read(COUNT), node.readOptional(LIMIT), node.read(TEXT), node.read(ITEMS)));
    seen.add(node.type().ports().stream().anyMatch(node::isGiven));
    node.write(CODE, 1);
    return Status.SUCCESS;
  }

  private Tree load(int version, String node) {
    return loader.loadText(
        "<root BTCPP_format='%d'><BehaviorTree>%s</BehaviorTree></root>".formatted(version, node));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void aBlankIsNotGivenButTextAndListsReadItAsEmpty(int version) {
    Tree tree = load(version, "<Look count='' limit='' text='' items='' code=''/>");

    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    assertThat(seen).containsExactly(7, Optional.empty(), "", List.of(), false);
    assertThat(tree.blackboard().snapshot()).isEmpty();
    assertThat(tree.diagnostics()).isEmpty();
  }

  @Test
  void aBlankIsRefusedWhereAValueIsNeeded() {
    assertThatThrownBy(() -> load(4, "<Sleep msec=''/>"))
        .hasMessageContaining("the port \"msec\" is missing");
    assertThatThrownBy(
            () ->
                load(
                    3,
                    "<BlackboardCheckInt value_A='' value_B='1'><AlwaysSuccess/></BlackboardCheckInt>"))
        .hasMessageContaining("port \"value_A\" is not given");
  }

  @Test
  void aBlankScriptOrQueueIsAnEmptyOne() {
    Tree tree =
        load(
            4,
            "<Sequence><Script code=''/><LoopInt queue=''><AlwaysFailure/></LoopInt></Sequence>");

    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }
}
