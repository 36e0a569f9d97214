package dev.belay.core;

import static dev.belay.core.Trees.alwaysSuccess;
import static dev.belay.core.Trees.condition;
import static dev.belay.core.Trees.node;
import static dev.belay.core.Trees.parallel;
import static dev.belay.core.Trees.script;
import static dev.belay.core.Trees.sequence;
import static dev.belay.core.Trees.sleep;
import static dev.belay.core.Trees.subtree;
import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ports, conversions, the Java builder and the structure of a loaded tree. */
class PortsTest {
  record Point(double x, double y) {}

  private static final Input<Point> POINT = Port.input("point", Point.class, "");
  private static final Input<List<Double>> NUMBERS = Port.listInput("numbers", Double.class, "");

  private final Leaves leaves = new Leaves();
  private final NodeRegistry registry = leaves.registry;
  private final TreeLoader loader = new TreeLoader(registry);
  private final List<Object> seen = new ArrayList<>();

  private NodeSpec reading(Input<?> port) {
    return node(
        NodeType.simpleCondition("Read", node -> seen.add(node.read(port))).withPorts(port));
  }

  private static TreeOptions with(String key, Object value) {
    return TreeOptions.builder().set(key, value).build();
  }

  @Test
  void aParserReadsLiteralsAtLoadAndEntriesOnceForEachValue() {
    var parses = new AtomicInteger();
    registry.registerParser(
        Point.class,
        text -> {
          parses.incrementAndGet();
          return new Point(Double.parseDouble(text), 0);
        });
    Tree tree =
        loader.build(
            sequence(reading(POINT).with("point", "1"), reading(POINT).withKey(POINT, "p")),
            with("p", "2"));
    assertThat(parses).hasValue(2);
    tree.tick();
    tree.tick();
    assertThat(parses).hasValue(2);
    assertThat(seen).startsWith(new Point(1, 0), new Point(2, 0));
    assertThatThrownBy(() -> loader.build(reading(POINT).with("point", "?")))
        .hasMessageMatching("PortsTest.java:\\d+: error: Read: port \"point\": .*");
  }

  @Test
  void anAdapterLetsTwoRepresentationsShareAnEntry() {
    Output<StringBuilder> out = Port.output("out", StringBuilder.class, "");
    NodeType writer =
        NodeType.simpleAction(
                "Write",
                node -> {
                  node.write(out, new StringBuilder("abc"));
                  return Status.SUCCESS;
                })
            .withPorts(out);
    NodeSpec both =
        sequence(
            reading(POINT).withKey(POINT, "p").with("_skipIf", "true"),
            node(writer).withKey(out, "p"),
            reading(POINT).withKey(POINT, "p"));
    assertThatThrownBy(() -> loader.build(both)).hasMessageContaining("uses it as Point");
    registry.registerAdapter(
        (value, target) ->
            (value instanceof StringBuilder text && target == Point.class)
                ? new Point(text.length(), 0)
                : null);
    loader.build(both).tick();
    assertThat(seen).containsExactly(new Point(3, 0));
  }

  @Test
  void aFailedReadNamesNodePortAndCause() {
    Tree tree = loader.build(reading(POINT).named("look").withKey(POINT, "p"));
    NodeConfig node = tree.root().config();
    assertThat(node.readOptional(POINT)).isEmpty();
    assertThatThrownBy(() -> node.read(POINT))
        .isInstanceOf(PortException.class)
        .hasMessage("look: port \"point\" reads {p}, which has no value");
    assertThatThrownBy(() -> tree.blackboard().set("p", 3))
        .hasMessage("the entry \"p\" is of type Point, and cannot take 3 of type int");
    assertThatThrownBy(() -> node.read(NUMBERS)).hasMessageContaining("not a port that Read");
    Tree wrong = loader.lenient().build(reading(POINT).withKey(POINT, "p"), with("p", 3));
    String cause = "port \"point\" cannot read {p}: 3 does not convert to Point";
    assertThat(wrong.diagnostics()).extracting(Diagnostic::cause).containsExactly(cause);
    assertThatThrownBy(wrong::tick).hasMessageEndingWith(cause);
  }

  @Test
  void defaultsAreValuesOrKeys() {
    loader
        .build(
            sequence(
                reading(POINT.withDefault(new Point(1, 1))),
                reading(POINT.withDefaultKey("p")),
                reading(POINT).with(POINT, new Point(3, 3))),
            with("p", new Point(2, 2)))
        .tick();
    assertThat(seen).containsExactly(new Point(1, 1), new Point(2, 2), new Point(3, 3));
  }

  static Stream<Object> lists() {
    return Stream.of(
        "1;-2.5",
        " 1 ; -2.5; ",
        "json:[1, -2.5]",
        "[+1, '-2.5']",
        List.of(1, -2.5),
        new float[] {1, -2.5f});
  }

  @ParameterizedTest
  @MethodSource("lists")
  void aListComesInManyForms(Object value) {
    loader.build(reading(NUMBERS).withKey(NUMBERS, "n"), with("n", value)).tick();
    assertThat(seen).containsExactly(List.of(1.0, -2.5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0,9;1", "90deg", "1;;2", "json:[1, [2]]"})
  void aListNeverGuesses(String text) {
    NodeSpec spec = reading(NUMBERS).withKey(NUMBERS, "n");
    assertThatThrownBy(() -> loader.build(spec, with("n", text))).isInstanceOf(LoadException.class);
    assertThatThrownBy(loader.lenient().build(spec, with("n", text))::tick)
        .hasCauseInstanceOf(PortException.class);
  }

  @Test
  void aTreeRefusesANumberWithATailAlsoInATick() {
    Input<Double> speed = Port.input("speed", Double.class, "");
    NodeSpec spec = sequence(script("v := '0,9'"), reading(speed).withKey(speed, "v"));
    assertThatThrownBy(loader.build(spec)::tick).hasMessageContaining("is not a number");
  }

  @Test
  void aLiteralFirstValueIsANumberToScriptsAndTextToTextPorts() {
    TreeOptions options = TreeOptions.builder().setLiteral("n", "007").build();
    loader
        .loadText(
            v4(
                "<Sequence><ProbeString name='s' in='{n}'/><Script code='n += 1'/><Probe name='n' in='{n}'/></Sequence>"),
            options)
        .tick();
    assertThat(leaves.drain()).isEqualTo("s read 007, n read 8");
  }

  @Test
  void aSubtreesLiteralSuitsAnyPortThatCanReadIt() {
    loader
        .loadText(
            v4(
                "<SubTree ID='S' id='007' x='2'/>",
                tree("S", "<Sequence><ProbeString in='{id}'/><ProbeDouble in='{x}'/></Sequence>")))
        .tick();
    assertThat(leaves.drain()).isEqualTo("ProbeString read 007, ProbeDouble read 2.0");
  }

  @Test
  void aLiteralFromSetBlackboardSuitsAnyInputUnlessAnOutputSharesItsKey() {
    String body =
        "<Sequence><SetBlackboard output_key='k' value='007'/>"
            + "<ProbeInt name='i' in='{k}'/><ProbeString name='s' in='{k}'/>%s</Sequence>";
    loader.loadText(v4(body.formatted("<ProbeDouble name='d' in='{k}'/>"))).tick();
    assertThat(leaves.drain()).isEqualTo("i read 7, s read 007, d read 7.0");
    assertThatThrownBy(() -> loader.loadText(v4(body.formatted("<ProbeInt in='1' out='{k}'/>"))))
        .hasMessageContaining("use two keys");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "9 | 10 | a < b && a < '10' && a + b == 19 && a .. b == '910'",
        "007 | 7 | a == b && a != '7' && a + 'x' == '007x'",
        "True | 1 | a == b && a == 'true' && b == 'true'",
        "9007199254740993 | 9007199254740992 | a > b && a != b",
        "007 | 1 | a = 'dock'; b = 0.5; a == 'dock' && b == 0.5"
      })
  void aScriptTakesALiteralAsItsOperatorNeedsIt(String a, String b, String code) {
    TreeOptions options = TreeOptions.builder().setLiteral("a", a).setLiteral("b", b).build();
    assertThat(loader.build(node("ScriptCondition").with("code", code), options).tick())
        .isEqualTo(Status.SUCCESS);
  }

  @Test
  void anEntryThatStartsWithAFractionTakesOneAfterAWholeNumber() {
    TreeOptions options = TreeOptions.builder().setLiteral("speed", "0.5").build();
    Blackboard board = loader.build(alwaysSuccess(), options).blackboard();
    board.set("speed", 1);
    board.set("speed", 0.7);
    assertThat(board.get("speed")).contains(0.7);
  }

  @Test
  void aNumberIsNeverOrderedAsTextAgainstAMistypedOne() {
    TreeOptions options =
        TreeOptions.builder().setLiteral("a", "0,1").setLiteral("b", "0.2").build();
    assertThatThrownBy(loader.build(script("r := a > b"), options)::tick)
        .hasMessageContaining("\"0,1\" is not a number");
  }

  @Test
  void dynamicPortsAreReadAndWrittenThroughPortsThatTheNodeMakes() {
    registry.register(
        NodeType.simpleAction(
                "Echo",
                node -> {
                  int order = node.read(Port.input("goal.order", Integer.class, ""));
                  node.write(Port.output("result.order", Integer.class, ""), order + 1);
                  node.write(Port.output("result.absent", Integer.class, ""), 0);
                  return Status.SUCCESS;
                })
            .withDynamicPorts(
                name -> {
                  if (name.startsWith("goal.")) {
                    return Port.input(name, Object.class, "");
                  }
                  return name.startsWith("result.") ? Port.output(name, Object.class, "") : null;
                }));
    Tree tree = loader.loadText(v4("<Echo goal.order='4' result.order='{r}'/>"));
    tree.tick();
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("r", 5));
    assertThatThrownBy(() -> loader.loadText(v4("<Echo gaol.order='4'/>")))
        .hasMessageContaining("unknown port \"gaol.order\"");
  }

  @Test
  void aLoopEmptiesAQueueAndCopiesAList() {
    String xml = v4("<LoopInt queue='{q}' value='{v}'><ProbeInt name='p' in='{v}'/></LoopInt>");
    var queue = new ArrayDeque<>(List.of(1, 2));
    for (Object items : List.of(queue, List.of(1, 2))) {
      TreeOptions options = with("q", items).toBuilder().steadyClock(new VirtualClock()).build();
      assertThat(loader.loadText(xml, options).run()).isEqualTo(Status.SUCCESS);
      assertThat(leaves.drain()).isEqualTo("p read 1, p read 2");
    }
    assertThat(queue).isEmpty();
  }

  @Test
  void servicesComeFromTheOptionsAndTreeLocalsBelongToOneTree() {
    NodeSpec count =
        condition(
            "count",
            node ->
                seen.add(
                    node.service(String.class)
                        + node.treeLocal(AtomicInteger.class, AtomicInteger::new)
                            .incrementAndGet()));
    TreeOptions options = TreeOptions.builder().service(String.class, "n").build();
    loader.build(sequence(count, count), options).tick();
    loader.build(count, options).tick();
    assertThat(seen).containsExactly("n1", "n2", "n1");
  }

  @Test
  void aJavaTreeRuns() {
    var clock = new VirtualClock();
    NodeSpec race =
        parallel(
            Threshold.one(),
            Threshold.all(),
            sleep(Duration.ofSeconds(9)),
            subtree("Inner", sequence(sleep(Duration.ofMillis(30)), script("out := step + 1")))
                .with("step", "2")
                .with("out", "{answer}"));
    Tree tree = loader.build(race, TreeOptions.builder().steadyClock(clock).build());
    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(clock.millis()).isEqualTo(30);
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("answer", 3.0));
    assertThatThrownBy(() -> loader.build(node("Inverter", alwaysSuccess(), alwaysSuccess())))
        .hasMessageContaining("takes 1 child, not 2");
  }

  @Test
  void aLambdaCannotRun() {
    assertThatThrownBy(loader.build(Trees.action("a", node -> Status.RUNNING))::tick)
        .hasMessageContaining("extend StatefulAction");
  }

  @Test
  void uidsAndPathsAreGroot2s() {
    Tree tree =
        loader.loadText(
            v4(
                "<Sequence><SubTree ID='A' name='first' k='1'/><SubTree ID='B' _skipIf='0'/></Sequence>",
                tree("A", "<SubTree ID='B'/>"),
                tree("B", "<AlwaysSuccess/>")));
    assertThat(tree.nodes())
        .extracting(node -> node.config().uid() + " " + node.config().path())
        .containsExactly(
            "1 Sequence::1",
            "2 first",
            "3 first/B::3",
            "4 first/B::3/AlwaysSuccess::4",
            "5 B::5",
            "6 B::5/AlwaysSuccess::6");
    assertThat(tree.subtrees())
        .extracting(Subtree::id, Subtree::path, subtree -> subtree.blackboard().snapshot())
        .containsExactly(
            tuple("Main", "", Map.of()),
            tuple("A", "first", Map.of("k", 1)),
            tuple("B", "first/B::3", Map.of()),
            tuple("B", "B::5", Map.of()));
    assertThat(tree.nodes().get(4).config().conditions()).isEqualTo(Map.of("_skipIf", "0"));
  }
}
