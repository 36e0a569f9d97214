package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.value.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths into values, in ports and scripts, and ForEach. */
class PathsTest {
  record Pick(String shelfId, int count) {}

  private static final Input<String> TEXT = Port.input("text", String.class, "");
  private static final Input<Integer> NUMBER = Port.input("number", Integer.class, "");
  private static final Output<Integer> OUT = Port.output("out", Integer.class, "");

  private final List<Object> seen = new ArrayList<>();
  private final TreeOptions.Builder options =
      TreeOptions.builder()
          .steadyClock(new VirtualClock())
          .set(
              "order",
              Data.map(
                  Map.of(
                      "id",
                      new Data.Bare("007"),
                      "quoted",
                      "007",
                      "picks",
                      Data.list(List.of(pick("1.10"), pick("no"))))));
  private final NodeRegistry registry =
      new NodeRegistry()
          .register(
              NodeType.simpleCondition(
                      "See",
                      node -> {
                        node.readOptional(TEXT).ifPresent(seen::add);
                        node.readOptional(NUMBER).ifPresent(seen::add);
                        node.write(OUT, 5);
                        return true;
                      })
                  .withPorts(TEXT, NUMBER, OUT));

  private static Data pick(String sku) {
    return Data.map(Map.of("sku", new Data.Bare(sku)));
  }

  private Tree load(String body, String... rest) {
    return new TreeLoader(registry)
        .loadText(Xml.v4("<Sequence>" + body + "</Sequence>", rest), options.build());
  }

  private void run(String body, String... rest) {
    try (Tree tree = load(body, rest)) {
      assertThat(tree.diagnostics()).isEmpty();
      assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    }
  }

  @Test
  void eachPortConvertsAPartForItself() {
    run(
        "<See number='{order.id}'/><Sleep msec='{order.id}'/><Repeat num_cycles='{order.id}'><AlwaysSuccess/></Repeat>"
            + "<See text='{order.id}'/><See text='{@order.picks.0.sku}'/><See text='{order.picks}'/>");
    assertThat(seen).containsExactly(7, "007", "1.10", "[{\"sku\":1.10},{\"sku\":\"no\"}]");
  }

  @Test
  void aPathGoesThroughRecordsListsAndArrays() {
    options.set("picks", List.of(new Pick("a", 2))).set("counts", new int[] {4, 5});
    run("<See text='{picks.0.shelf_id}' number='{counts.1}'/>");
    assertThat(seen).containsExactly("a", 5);
  }

  @Test
  void aSubtreeTakesAPathAndStepsOn() {
    options.set("pick", pick("the parent's"));
    run(
        "<SubTree ID='S' pick='{order.picks.1}'/><SubTree ID='S' pick='{order.picks.0}' _autoremap='true'/>",
        Xml.tree("S", "<See text='{pick.sku}' _skipIf='size(pick) != 1'/>"));
    assertThat(seen).containsExactly("no", "1.10");
  }

  @Test
  void aSubtreesScriptCannotChangeAPart() {
    assertThatThrownBy(
            () ->
                run(
                    "<SubTree ID='S' n='{order.id}'/>",
                    Xml.tree("S", "<See number='{n}' _post='n -= 1'/>")))
        .hasMessageContaining("n is the path {order.id}, which can only be read");
  }

  @Test
  void aCopyOfAPartIsStillALiteral() {
    run(
        "<SetBlackboard output_key='a' value='{order.id}'/><Script code='b := order.id'/><See text='{a}'/><See text='{b}' _skipIf='a + b != 14'/>");
    assertThat(seen).containsExactly("007", "007");
  }

  @Test
  void aKeyWithADotInItsNameComesFirst() {
    options.set("order.id", "own").set("arm.pick", pick("x"));
    run(
        "<See text='{order.id}'/><See text='{arm.pick.sku}' number='{arm.speed}' out='{arm.speed}'/><See number='{arm.speed}'/>");
    assertThat(seen).containsExactly("own", "x", 5);
  }

  @Test
  void writingToAPathIsWarnedOf() {
    try (Tree tree = load("<See out='{order.id}'/>")) {
      assertThat(tree.diagnostics()).singleElement().asString().contains("not a part of \"order\"");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "order.pick | a map has no field \"pick\"; did you mean \"picks\"?",
        "order.picks.2 | a list of 2 has no item 2",
        "order.0 | a map has no field \"0\"",
        "order.id.x | \"007\" has no field \"x\""
      })
  void aMissingPartIsNamedAtLoadAndWhenItIsRead(String path, String cause) {
    try (Tree tree = load("<See text='{" + path + "}'/>")) {
      assertThat(tree.diagnostics()).singleElement().asString().contains("warning", cause);
      assertThatThrownBy(tree::tick).hasMessageContaining(cause);
      assertThat(tree.blackboard().get(path)).isEmpty();
    }
  }

  @Test
  void aPartThatDoesNotFitIsRefusedAtLoad() {
    assertThatThrownBy(() -> load("<See number='{order.picks.1.sku}'/>"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("\"no\" is not an integer");
  }

  @Test
  void javaReadsAPathToo() {
    try (Tree tree = load("<AlwaysSuccess/>")) {
      assertThat(tree.blackboard().get("order.picks.0.sku", Double.class)).contains(1.1);
      assertThat(tree.blackboard().snapshot()).containsOnlyKeys("order");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size(order.picks) == 2 && size(order) == 3",
        "order.picks[size(order.picks) - 1].sku == 'no'",
        "order['picks'][0].sku > 1",
        "order.id + order.id == 14 && order.quoted + order.quoted == '007007'",
        "size := '4;5'; size(size) == 2 && size[1] == 5"
      })
  void scriptsIndexAndCount(String code) {
    run("<ScriptCondition code=\"" + code + "\"/>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "order.picks[0] := 1 | an item can be read but not assigned",
        "order.picks[0.5] | 0.5 is not an integer",
        "order.picks[-1] | a list has no field \"-1\"",
        "order.picks[0 | expected \"]\""
      })
  void aWrongIndexIsNamed(String code, String cause) {
    assertThatThrownBy(() -> run("<Script code='" + code + "'/>")).hasMessageContaining(cause);
  }

  @Test
  void forEachGivesEachItemAndItsIndexAndStartsAfresh() {
    run(
        "<Repeat num_cycles='2'><ForEach items='{order.picks}' item='{pick}' index='{i}'><Sequence><Sleep msec='5'/><See text='{pick.sku}' number='{i}'/></Sequence></ForEach></Repeat>");
    assertThat(seen).containsExactly("1.10", 0, "no", 1, "1.10", 0, "no", 1);
  }

  @Test
  void forEachTakesMixedItemsAndPassesOverASkippedChild() {
    run(
        "<ForEach items='007; a; 1.10; 2' item='{x}' index='{i}'><See text='{x}' _skipIf='i == 3'/></ForEach><ForEach items='[]'><AlwaysFailure/></ForEach><See number='{i}'/>");
    assertThat(seen).containsExactly("007", "a", "1.10", 4);
  }

  @ParameterizedTest
  @CsvSource({"0, a b a b c", "{i}, a b b c"})
  void afterAHaltForEachGoesOnFromItsStart(String start, String items) {
    run(
        "<Script code='ms := 15'/><RetryUntilSuccessful num_attempts='2'><Timeout msec='{ms}' _onFailure='ms = 0'><ForEach items='a;b;c' item='{x}' index='{i}' start='"
            + start
            + "'><Sequence><See text='{x}'/><Sleep msec='10'/></Sequence></ForEach></Timeout></RetryUntilSuccessful>");
    assertThat(seen).containsExactly((Object[]) items.split(" ", -1));
  }

  @Test
  void forEachEndsAtAFailureWithItsIndex() {
    try (Tree tree =
        load(
            "<ForEach items='1;0;1' item='{x}' index='{i}'><ScriptCondition code='x'/></ForEach>")) {
      assertThat(tree.run()).isEqualTo(Status.FAILURE);
      assertThat(tree.blackboard().get("i")).contains(1);
    }
  }

  @Test
  void aLongListLetsTheTickEnd() {
    options.set("many", new int[50_000]);
    try (Tree tree = load("<ForEach items='{many}' index='{i}'><AlwaysSuccess/></ForEach>")) {
      assertThat(tree.tick()).isEqualTo(Status.RUNNING);
      assertThat(tree.run()).isEqualTo(Status.SUCCESS);
      assertThat(tree.blackboard().get("i")).contains(50_000);
    }
  }

  @Test
  void forEachRefusesWhatIsNoListAndAStartOutsideIt() {
    assertThatThrownBy(() -> load("<ForEach items='{order}'><See/></ForEach>"))
        .hasMessageContaining("a map is not a list");
    assertThatThrownBy(() -> run("<ForEach items='a;b' start='3'><See/></ForEach>"))
        .hasMessageContaining("cannot start at 3 in a list of 2");
  }

  @Test
  void aTreeOrANodeMayHaveTheIdOfAnAddedNode() {
    String own = Xml.tree("ForEach", "<See text='tree'/>");
    run("<SubTree ID='ForEach'/>", own);
    try (Tree version3 = new TreeLoader(registry).loadText(Xml.unversioned("<ForEach/>", own))) {
      version3.run();
    }
    registry.register(NodeType.simpleCondition("ForEach", node -> seen.add("node")));
    run("<ForEach/>");
    assertThat(seen).containsExactly("tree", "tree", "node");
  }
}
