package dev.belay.core;

import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit from both sides. This module's tests run in a heap of 256 MB. */
class LimitsTest {
  private final Leaves leaves = new Leaves();
  private final TreeLoader loader = new TreeLoader(leaves.registry);

  private static String nested(int decorators, String leaf) {
    return "<ForceSuccess>".repeat(decorators) + leaf + "</ForceSuccess>".repeat(decorators);
  }

  private static String sequenceOf(int count, String child) {
    return "<Sequence>" + child.repeat(count) + "</Sequence>";
  }

  @Test
  void aFileMayHave16Megabytes(@TempDir Path folder) throws IOException {
    String xml = v4("<AlwaysSuccess/>");
    Path file =
        Files.writeString(folder.resolve("t.xml"), xml + " ".repeat((16 << 20) - xml.length()));
    assertThat(loader.load(file).tick()).isEqualTo(Status.SUCCESS);
    Files.writeString(file, " ", java.nio.file.StandardOpenOption.APPEND);
    assertThatThrownBy(() -> loader.load(file)).hasMessageContaining("larger than 16 MB");
  }

  @Test
  void aTreeMayBe500Deep() {
    String deepScript = "(".repeat(250) + "0" + ")".repeat(250) + " + 0".repeat(250);
    Tree tree = loader.loadText(v4(nested(499, "<Act script='R' _skipIf='" + deepScript + "'/>")));
    tree.tick();
    tree.halt();
    assertThat(leaves.drain()).isEqualTo("Act start R, Act halted");
    for (String xml :
        List.of(
            v4(nested(500, "<AlwaysSuccess/>")),
            v4(nested(200_000, "<AlwaysSuccess/>")),
            v4(nested(250, "<SubTree ID='S'/>"), tree("S", nested(249, "<AlwaysSuccess/>"))))) {
      assertThatThrownBy(() -> loader.loadText(xml)).hasMessageContaining("more than 500 deep");
    }
  }

  @Test
  void aTreeMayHaveAMillionNodes() {
    // 1 + 999 * (2 + 999) nodes.
    String body = sequenceOf(999, "<SubTree ID='S'/>");
    String sub = tree("S", sequenceOf(999, "<Probe in='{x}'/>"));
    assertThat(loader.loadText(v4(body, sub)).nodes().size()).isEqualTo(1_000_000);
    assertThatThrownBy(() -> loader.loadText(v4(nested(1, body), sub)))
        .hasMessageContaining("more than 1000000 nodes");
  }

  @Test
  void aMillionNodesFitInOneFile() {
    Tree tree = loader.loadText(v4(sequenceOf(999_999, "<AlwaysSuccess/>")));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aMillionNodesFitAlsoWhenMostAreSubtrees() {
    Tree tree =
        loader.loadText(
            v4(
                sequenceOf(499, "<SubTree ID='A'/>"),
                tree("A", sequenceOf(1000, "<SubTree ID='B'/>")),
                tree("B", "<AlwaysSuccess/>")));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @Test
  void subtreesThatDoubleAreRefusedBeforeAnyNodeIsMade() {
    leaves.registry.register(
        NodeType.action(
            "Never",
            config -> {
              throw new AssertionError("a node was made");
            }));
    String trees =
        IntStream.range(0, 60)
            .mapToObj(i -> tree("T" + i, sequenceOf(2, "<SubTree ID='T" + (i + 1) + "'/>")))
            .collect(Collectors.joining());
    String xml = v4("<SubTree ID='T0'/>", trees, tree("T60", "<Never/>"));
    assertThatThrownBy(() -> loader.loadText(xml)).hasMessageContaining("more than 1000000 nodes");
    assertThat(loader.readText(xml).check(TreeOptions.defaults())).hasSize(1);
  }

  @Test
  void aJavaDescriptionThatDoublesIsRefusedToo() {
    NodeSpec spec = Trees.alwaysSuccess();
    for (int i = 0; i < 60; i++) {
      spec = Trees.sequence(spec, spec);
    }
    NodeSpec root = spec;
    assertThatThrownBy(() -> loader.build(root)).hasMessageContaining("more than 1000000 nodes");
  }

  @Test
  void attributesThatSubtreesMultiplyAreLimited() {
    String attributes =
        IntStream.range(0, 1000).mapToObj(i -> " k" + i + "='1'").collect(Collectors.joining());
    String xml =
        v4(
            sequenceOf(3000, "<SubTree ID='A'/>"),
            tree("A", "<SubTree ID='B'" + attributes + "/>"),
            tree("B", "<AlwaysSuccess/>"));
    assertThatThrownBy(() -> loader.loadText(xml)).hasMessageContaining("attributes");
  }

  @Test
  void tooManyElementsAreRefusedBeforeTheyAreParsed() {
    assertThatThrownBy(() -> loader.loadText(v4(sequenceOf(4_000_000, "<A/>"))))
        .hasMessageContaining("elements");
  }

  @Test
  void aFileFullOfBareAmpersandsIsRefused() {
    String name = "&".repeat(16_000_000);
    assertThatThrownBy(() -> loader.loadText(v4("<AlwaysSuccess _note='" + name + "'/>")))
        .hasMessageContaining("need escaping");
  }

  @Test
  void runningOutOfHeapIsALoadError() {
    leaves.registry.register(
        NodeType.action(
            "Huge",
            config -> {
              throw new OutOfMemoryError();
            }));
    assertThatThrownBy(() -> loader.loadText(v4("<Huge/>")))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("does not fit in the heap");
  }

  @Test
  void theListOfErrorsIsBounded() {
    String xml = v4(sequenceOf(100_000, "<Fly/>\n"));
    assertThat(loader.readText(xml).check(TreeOptions.defaults())).hasSize(1001);
  }

  @Test
  void aSteadyTickAllocatesNothing() {
    Input<Double> value = Port.input("value", Double.class, "");
    leaves.registry.register(
        NodeType.simpleCondition("IsPositive", node -> node.read(value) > 0).withPorts(value));
    String body =
        """
        <ReactiveSequence>
          <IsPositive value="{x}"/><IsPositive value="{whole}"/><IsPositive value="{text}"/>
          <ScriptCondition code="x * 2 + whole > 1 && !(x == 3) && text != 'no'"/>
          <Sequence><Inverter><AlwaysFailure/></Inverter><AlwaysSuccess _skipIf="x > 1"/></Sequence>
          <Parallel>
            <Timeout msec="9999999"><Sleep msec="9999999" _while="x > 0"/></Timeout>
            <Switch2 variable="{whole}" case_1="3" case_2="4">
              <AlwaysFailure/><Sleep msec="9999999"/><AlwaysFailure/>
            </Switch2>
          </Parallel>
        </ReactiveSequence>
        """;
    Tree tree =
        loader.loadText(
            v4(body),
            TreeOptions.builder().set("x", 2.0).set("whole", 4).set("text", "1.5").build());
    var threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    assertThat(List.of(tree.tick(), tree.tick())).containsOnly(Status.RUNNING);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 100_000; i++) {
      tree.tick();
    }
    // The smallest object on each tick would make 1.6 MB. The JVM itself makes a few, once.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }
}
