package dev.belay.it.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.core.Status;
import dev.belay.core.TreeLoader;
import dev.belay.it.docs.Page.Sample;
import dev.belay.msg.Distro;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.SimulatedRobot;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.InputSource;

/** Holds the manual's samples and links to the product. */
class ManualTest {
  private static List<Page> pages;

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  @BeforeAll
  static void readPages() throws IOException {
    pages = Page.all();
  }

  @Test
  void everySampleNamesItsLanguage() {
    assertThat(pages.stream().flatMap(Page::samples))
        .allSatisfy(
            sample ->
                assertThat(sample.language())
                    .isIn("java", "xml", "sh", "text", "yaml", "json", "mermaid"));
  }

  @Test
  void javaSamplesCompile() throws IOException {
    List<Sample> samples =
        samples("java").filter(sample -> !JavaSamples.needsRclJava(sample)).toList();
    assertThat(samples).isNotEmpty();
    assertThat(JavaSamples.faults(samples)).isEmpty();
  }

  @Test
  void samplesThatNeedRclJavaCompile() throws IOException {
    assumeTrue(!JavaSamples.RCLJAVA_PREFIXES.isEmpty(), "this build has no rcljava");
    List<Sample> samples = samples("java").filter(JavaSamples::needsRclJava).toList();
    assertThat(samples).isNotEmpty();
    assertThat(JavaSamples.faults(samples)).isEmpty();
  }

  @Test
  void aFaultySampleIsReportedAtItsLine() throws IOException {
    Page page =
        Page.of(Page.ROOT.resolve("a.md"), "# A\n\n```java\ntree.tick();\ntree.fly();\n```");
    assertThat(JavaSamples.faults(page.samples().toList()))
        .singleElement()
        .asString()
        .startsWith("a.md:5: ");
  }

  @ParameterizedTest
  @MethodSource("trees")
  void treesLoadWithoutAFinding(Sample sample) {
    assertThat(loader().readText(asFile(sample)).check(bench.options().build())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("missions")
  void theFirstMissionsSucceedOnTheSimulatedRobot(Sample sample) {
    SimulatedRobot.start(bench.context(bench.network().join("robot")));
    try (var tree = loader().loadText(asFile(sample), bench.options().build())) {
      assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    }
  }

  @ParameterizedTest
  @MethodSource("pomFragments")
  void pomFragmentsNameAnArtifactOfThisBuild(Sample sample) throws Exception {
    String artifact = evaluate("//artifactId", sample.text());
    String modules = evaluate("/project/modules", Files.readString(Page.ROOT.resolve("pom.xml")));
    Stream.Builder<String> built = Stream.builder();
    for (String module : modules.strip().split("\\s+", -1)) {
      Path pom = Page.ROOT.resolve(module).resolve("pom.xml");
      built.add(evaluate("/project/artifactId", Files.readString(pom)));
    }
    assertThat(built.build()).contains(artifact);
  }

  @Test
  void linksLeadSomewhere() {
    assertThat(pages.stream().flatMap(ManualTest::brokenLinks)).isEmpty();
  }

  @Test
  void aMissingFileOrAnchorIsABrokenLink() {
    Page page =
        Page.of(
            Page.ROOT.resolve("a.md"),
            "[a](docs/trees.md#scripts) [b](docs/trees.md#none) ![c](none.png)");
    assertThat(brokenLinks(page)).containsExactly("a.md: docs/trees.md#none", "a.md: none.png");
  }

  @Test
  void theReadmeListsEveryPage() {
    assertThat(pageAt(Page.ROOT.resolve("README.md")).flatMap(Page::links))
        .containsAll(pages.stream().map(Page::name).filter(n -> n.startsWith("docs/")).toList());
  }

  static Stream<Sample> trees() {
    return samples("xml").filter(sample -> !isPom(sample));
  }

  static Stream<Sample> missions() {
    return trees().filter(s -> List.of("README.md", "docs/first-mission.md").contains(s.page()));
  }

  static Stream<Sample> pomFragments() {
    return samples("xml").filter(ManualTest::isPom);
  }

  private static Stream<Sample> samples(String language) {
    return pages.stream().flatMap(Page::samples).filter(s -> s.language().equals(language));
  }

  private static boolean isPom(Sample sample) {
    return sample.text().contains("<artifactId>");
  }

  private TreeLoader loader() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
    return new TreeLoader(bench.registry()).strict();
  }

  private static String asFile(Sample sample) {
    return sample.text().contains("<root")
        ? sample.text()
        : "<root BTCPP_format='4'><BehaviorTree ID='Sample'><Sequence>"
            + sample.text()
            + "</Sequence></BehaviorTree></root>";
  }

  /** Evaluates a path in which names need no namespace. */
  private static String evaluate(String path, String xml) throws Exception {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(
            path.replaceAll("\\w+", "*[local-name()='$0']"),
            new InputSource(new StringReader(xml)));
  }

  private static Stream<String> brokenLinks(Page page) {
    return page.links()
        .filter(link -> !leadsSomewhere(page, URI.create(link)))
        .map(link -> page.name() + ": " + link);
  }

  private static boolean leadsSomewhere(Page from, URI link) {
    if (link.isAbsolute()) {
      return true;
    }
    Path target =
        link.getPath().isEmpty()
            ? from.file()
            : from.file().resolveSibling(link.getPath()).normalize();
    return link.getFragment() == null
        ? Files.exists(target)
        : pageAt(target).flatMap(Page::anchors).anyMatch(link.getFragment()::equals);
  }

  private static Stream<Page> pageAt(Path file) {
    return pages.stream().filter(page -> page.file().equals(file));
  }
}
