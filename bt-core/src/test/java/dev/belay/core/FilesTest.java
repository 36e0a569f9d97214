package dev.belay.core;

import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.v4;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them, and includes. */
class FilesTest {
  private static final String CLEAN =
      """
      <root BTCPP_format="4">
        <BehaviorTree ID="Main tree">
          <Script name="Küche" code="r := 1 &lt; 2 &amp;&amp; 1;
      s := 'é'"/>
        </BehaviorTree>
      </root>
      """;

  @TempDir Path folder;
  private final TreeLoader loader = new TreeLoader(new NodeRegistry()).strict();

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static String declared(String encoding) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>" + CLEAN;
  }

  static Stream<byte[]> savedForms() {
    return Stream.of(
        CLEAN.getBytes(UTF_8),
        ("\ufeff" + CLEAN).getBytes(UTF_8),
        CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
        CLEAN.replace("\n", "\r").getBytes(UTF_8),
        ("\ufeff" + declared("UTF-8")).getBytes(UTF_16LE),
        ("\ufeff" + CLEAN).getBytes(UTF_16BE),
        declared("UTF-16").getBytes(UTF_16LE),
        declared("utf-16").getBytes(UTF_8),
        declared("ISO-8859-1").getBytes(ISO_8859_1),
        ("<!-- licence --> " + declared("ISO-8859-1")).getBytes(ISO_8859_1),
        ("<!DOCTYPE root SYSTEM 'absent.dtd'>" + CLEAN).getBytes(UTF_8),
        CLEAN.replace("<Script", "<!-- a -- b <c> \"d --><Script").getBytes(UTF_8),
        CLEAN.replace("&lt;", "<").replace("&amp;", "&").getBytes(UTF_8),
        CLEAN.replace("\" code", "\"code").getBytes(UTF_8),
        CLEAN
            .replace("<Script", "<Script _uid='3' _description='x' xmlns:e='u' e:y='1'")
            .getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void everyFormGivesTheSameTree(byte[] saved) throws IOException {
    Tree tree = loader.load(Files.write(folder.resolve("t.xml"), saved));
    tree.tick();
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("r", 1.0, "s", "é"));
    assertThat(tree.root().config().name()).isEqualTo("Küche");
    assertThat(tree.root().config().position().line()).isEqualTo(3);
    assertThat(tree.root().config().ports()).containsEntry("code", "r := 1 < 2 && 1;\ns := 'é'");
    assertThat(tree.diagnostics()).isEmpty();
  }

  @Test
  void undeclaredLatin1IsRefusedUnlessItIsOnlyInAComment() throws IOException {
    Path file = Files.write(folder.resolve("t.xml"), CLEAN.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> loader.load(file)).hasMessageContainingAll("t.xml:3:", "as UTF-8");
    Files.write(file, v4("<!-- Küche --><AlwaysSuccess/>").getBytes(ISO_8859_1));
    assertThat(loader.load(file).tick()).isEqualTo(Status.SUCCESS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<Sequence>~<AlwaysSuccess/>~</Fallback> | :3: | <Sequence> is open since line 1",
        "<Script code='a~~:= 1'/>~<Sequence> | :4: | <Sequence> is open since line 4",
        "~<Script name='a/>~<Script code='b'/> | :2: | add the closing quote",
        "~<!-- <AlwaysSuccess/> | :2: | end it with -->"
      })
  void brokenXmlNamesTheLine(String body, String line, String advice) {
    assertThatThrownBy(() -> loader.loadText(v4(body.replace('~', '\n'))))
        .hasMessageContainingAll(line, advice);
  }

  @Test
  void anExternalEntityIsNeverRead() throws IOException {
    Path secret = write("secret.txt", "<AlwaysSuccess/>");
    String xml = "<!DOCTYPE root [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>" + v4("&e;");
    assertThatThrownBy(() -> loader.loadText(xml)).hasMessageContaining("DOCTYPE");
  }

  @Test
  void whatIsNotATreeFileSaysSo() throws IOException {
    assertThatThrownBy(() -> loader.load(folder.resolve("no.xml")))
        .hasMessage(folder.resolve("no.xml") + ": error: no such file");
    assertThatThrownBy(() -> loader.load(folder)).hasMessageEndingWith("a folder, not a file");
    Path empty = write("empty.xml", "\n");
    assertThatThrownBy(() -> loader.load(empty)).hasMessageContaining("the file is empty");
  }

  @Test
  void includesAreRelativeToTheirFileAndReadOnce() throws IOException {
    write(
        "lib/a.xml",
        "<root><include path='./b.xml'/>" + tree("A", "<SubTree ID='B'/>") + "</root>");
    write("lib/b.xml", "<root>" + tree("B", "<AlwaysFailure/>") + "</root>");
    Path main =
        write(
            "m.xml",
            v4("<SubTree ID='A'/>", "<include path='lib/a.xml'/><include path='lib/b.xml'/>"));
    Tree tree = loader.load(main);
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(tree.diagnostics()).isEmpty();
    assertThat(tree.nodes().get(2).config().position().file()).endsWith("lib/b.xml");
  }

  @Test
  void rosPkgGoesThroughTheResolver() throws IOException {
    write("share/b.xml", "<root>" + tree("B", "<AlwaysSuccess/>") + "</root>");
    String xml = v4("<SubTree ID='B'/>", "<include ros_pkg='nav' path='b.xml'/>");
    TreeLoader resolving =
        loader.withPackageResolver(
            name -> Optional.of(folder.resolve("share")).filter(share -> name.equals("nav")));
    assertThat(resolving.loadText(xml).tick()).isEqualTo(Status.SUCCESS);
    assertThatThrownBy(() -> loader.loadText(xml))
        .hasMessageEndingWith("no package \"nav\"; source the workspace that has it");
  }

  @Test
  void anIncludeCycleIsNamed() throws IOException {
    Path a = write("a.xml", v4("<AlwaysSuccess/>", "<include path='b.xml'/>"));
    Path b = write("b.xml", "<root>\n<include path='a.xml'/></root>");
    assertThatThrownBy(() -> loader.load(a))
        .hasMessageStartingWith(
            "%s:2: error: the includes form a cycle: %s -> %s -> %s".formatted(b, a, b, a));
  }

  @Test
  void aProjectFileRunsTheMainTreeOfWhatItIncludes() throws IOException {
    write("a.xml", v4("<SubTree ID='B'/>", tree("B", "<AlwaysSuccess/>")));
    Path project =
        write(
            "p.btproj",
            "<root BTCPP_format='4' project_name='P'><include path='a.xml'/><TreeNodesModel/></root>");
    assertThat(loader.read(project).treeIds()).containsExactly("Main", "B");
    assertThat(loader.load(project).id()).isEqualTo("Main");
  }

  @Test
  void noDamageToAFileEscapesAsAnythingButALoadError() {
    var random = new Random(4);
    String clean =
        v4(
            "<Parallel success_count='1'><!-- c --><SubTree ID='S' a='{b}' _skipIf='1 < 2'/>"
                + "<LoopInt queue='1;2' value='{b}'><Sleep msec='5'/></LoopInt></Parallel>",
            tree("S", "<Action ID='Script' code='a := 1'/>"),
            "<TreeNodesModel><SubTree ID='S'><input_port name='a'/></SubTree></TreeNodesModel>");
    List<String> pieces =
        List.of("<", ">", "/>", "'", "\"", "&", "&#0;", "<!", "<?", "{", "", "\0", "ID=''");
    int loaded = 0;
    for (int round = 0; round < 4000; round++) {
      var xml = new StringBuilder(clean);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(xml.length());
        xml.replace(at, at + random.nextInt(8), pieces.get(random.nextInt(pieces.size())));
      }
      TreeDocument document = loader.readText(xml.toString());
      document.check(TreeOptions.defaults());
      try {
        document.instantiate(TreeOptions.defaults()).close();
        loaded++;
      } catch (LoadException e) {
        assertThat(e).as("%s", xml).hasMessageStartingWith("<text>");
      }
    }
    assertThat(loaded).isBetween(1, 2000);
  }

  @TestFactory
  Stream<DynamicTest> otherProjectsTreesPassWhenTheirNodesAreAssumed() throws IOException {
    String corpus = System.getProperty("belay.corpus", "");
    assumeTrue(!corpus.isEmpty(), "belay.corpus is not set");
    List<Path> files = new ArrayList<>();
    for (String name : List.of("wild-trees", "nav2")) {
      try (Stream<Path> all = Files.walk(Path.of(corpus, name))) {
        all.filter(file -> file.toString().matches(".*\\.(xml|btproj)")).forEach(files::add);
      }
    }
    assertThat(files).hasSizeGreaterThan(60);
    TreeLoader trusting = loader.assumingUnknown();
    return files.stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.toString(),
                    () ->
                        assertThat(trusting.read(file).check(TreeOptions.defaults()))
                            .noneMatch(Diagnostic::isError)));
  }
}
