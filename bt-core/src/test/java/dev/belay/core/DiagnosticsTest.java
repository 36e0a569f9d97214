package dev.belay.core;

import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.belay.core.Diagnostic.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  private final Leaves leaves = new Leaves();
  private final TreeLoader loader = new TreeLoader(leaves.registry);

  private static List<String> check(TreeLoader loader, String xml) {
    return loader.readText(xml).check(TreeOptions.defaults()).stream()
        .map(diagnostic -> diagnostic.toString().replace("<text>:", ""))
        .toList();
  }

  @Test
  void allErrorsComeAtOnceWithLineNodeCauseAndSuggestion() {
    String xml =
        v4(
            """

            <Parallel name="both"
                      sucess_count="1">
              <Sequnce><AlwaysSuccess/></Sequnce>
              <Repeat num_cycles="n"><Script code="a := (1"/></Repeat>
              <SubTree ID="Dok"/>
              <Inverter/>
              <ProbeInt out="{x}"/>
              <ProbeBool in="{x}"/>
            </Parallel>
            """,
            tree("Dock", "<AlwaysSuccess/>"));
    assertThatThrownBy(() -> loader.loadText(xml))
        .isInstanceOf(LoadException.class)
        .hasMessage(
            """
            <text>:2: error: Parallel "both": unknown port "sucess_count"; did you mean "success_count"?
            <text>:4: error: unknown node "Sequnce"; did you mean "Sequence"?
            <text>:5: error: Repeat: port "num_cycles": "n" is not an integer; for a blackboard key, write "{n}"
            <text>:5: error: Script: script "a := (1": expected ")" at the end
            <text>:6: error: SubTree Dok: unknown tree "Dok"; did you mean "Dock"?
            <text>:7: error: Inverter: takes 1 child, not 0
            <text>:9: error: ProbeBool: port "in" uses {x} as bool, but ProbeInt at <text>:8 uses it as int; use two keys\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<Parallel success_count='2'><AlwaysSuccess/></Parallel> | success_count is 2, but",
        "<ParallelAll max_failures='2'><AlwaysSuccess/></ParallelAll> | max_failures is 2, but",
        "<Repeat><AlwaysSuccess/></Repeat> | \"num_cycles\" is missing",
        "<Timeout><AlwaysSuccess/></Timeout> | \"msec\" is missing",
        "<IfThenElse><AlwaysSuccess/></IfThenElse> | takes 2 or 3 children",
        "<Switch2><AlwaysSuccess/></Switch2> | takes 3 children, not 1",
        "<Precondition if='1' else='success'><AlwaysSuccess/></Precondition> | is not one of",
        "<SetBlackboard output_key='a'/> | \"value\" is missing",
        "<ScriptCondition code=''/> | the script is empty"
      })
  void whatFailsInTheTickLoadsOnlyIfTheLoaderIsLenient(String body, String cause) {
    Tree tree = loader.lenient().loadText(v4(body));
    assertThat(tree.diagnostics()).extracting(Diagnostic::severity).containsExactly(Severity.ERROR);
    assertThatThrownBy(tree::tick).isInstanceOf(TickException.class);
    assertThatThrownBy(() -> loader.loadText(v4(body))).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<ProbeDouble in='1,5'/> | \"1,5\" is not a number",
        "<Sleep msec='2s'/> | \"2s\" is not a number",
        "<ProbeInt in='1e-3'/> | \"1e-3\" is not an integer",
        "<LoopInt queue='1;2.5'><AlwaysSuccess/></LoopInt> | \"2.5\" is not an integer",
        "<SubTree ID='Sub' x='0,9'/> | \"0,9\" is not a number",
        "<AlwaysSuccess _skipif='1'/> | did you mean \"_skipIf\"?",
        "<AlwaysSuccess _failIf='1'/> | did you mean \"_failureIf\"?",
        "<AlwaysSuccess _skip_if='1'/> | did you mean \"_skipIf\"?",
        "<AlwaysSuccess __skipIf='1'/> | did you mean \"_skipIf\"?",
        "<AlwaysSuccess _onHalt='a := 1'/> | did you mean \"_onHalted\"?",
        "<AlwaysSuccess _onFail='a := 1'/> | did you mean \"_onFailure\"?",
        "<AlwaysSuccess _unless='1'/> | unknown attribute \"_unless\"",
        "<AlwaysSuccess _precondition='1'/> | the conditions are _failureIf, _successIf",
        "<SubTree ID='Sub' x='1' skipIf='1'/> | did you mean \"_skipIf\"?",
        "<SubTree ID='Sub' x='1' autoremap='1'/> | did you mean \"_autoremap\"?",
        "<SubTree ID='Sub' x='1' _autoRemap='1'/> | did you mean \"_autoremap\"?",
        "<AlwaysSuccess goal.x='1'/> | unknown port \"goal.x\"",
        "<Sequence><ProbeString in='{k}'/><ProbeInt out='{k}'/></Sequence> | uses it as string"
      })
  void whatBehaviorTreeCppMisreadsInSilenceIsAnError(String body, String cause) {
    String xml = v4(body, tree("Sub", "<ProbeDouble in='{x}'/>"));
    assertThatThrownBy(() -> loader.loadText(xml)).hasMessageContaining(cause);
  }

  @Test
  void whatEditorsAddIsNoCondition() {
    String body =
        "<SubTree ID='S' post='3' _description='' _uid='' _fullpath='' _collapsed='' _favorite=''"
            + " _subtreeOnly='' _pos='' _position='' _modified='' _online=''/>";
    assertThat(check(loader, v4(body, tree("S", "<AlwaysSuccess/>")))).isEmpty();
  }

  @Test
  void twoTreesOfOneIdMustSayTheSame() {
    String first = tree("S", "<Inverter><Sleep name='a' msec='1'/></Inverter>");
    String same = tree("S", "<Inverter> <Action ID='Sleep' msec='1' name='a'/></Inverter>");
    assertThat(check(loader, v4("<SubTree ID='S'/>", first, same))).isEmpty();
    assertThat(check(loader, v4("<SubTree ID='S'/>", first, "\n", first.replace("'1'", "'2'"))))
        .containsExactly(
            "2: error: the tree \"S\" differs from the one of that ID at 1; rename one of them");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<Sleep msec=\u201c1\u201d/> | smart quote (U+201C)",
        "<Sleep msec=\"1\u201d/> | smart quote (U+201D)",
        "<Sleep msec=\"1\u201d name=\"a\"/> | smart quote (U+201D)",
        "<Sleep\u00a0msec='1'/> | no-break space (U+00A0)",
        "<Sleep msec='1\u00a0'/> | no-break space (U+00A0)",
        "<Script code='a := \u2018x\u2019'/> | smart quote (U+2018)",
        "<Script code='a\u202f:= 1'/> | no-break space (U+202F)",
        "<ProbeDouble in='\u22121'/> | dash (U+2212)"
      })
  void aWordProcessorsCharacterIsNamed(String body, String character) {
    assertThat(check(loader, v4("\n" + body)))
        .singleElement()
        .asString()
        .startsWith("2: error: ")
        .contains("replace the " + character);
  }

  @Test
  void suchACharacterIsFineInTextAndBetweenTags() {
    String text = "\u201ca\u00a0b\u201d";
    loader.loadText("\u00a0" + v4("\u00a0<ProbeString in='" + text + "'/>") + "\u00a0").tick();
    assertThat(leaves.drain()).isEqualTo("ProbeString read " + text);
  }

  @Test
  void aKeyThatNothingCreatesIsAWarning() {
    String xml =
        v4(
            """
            <Sequence>
              <Script code="speed := 1; n += 1"/>
              <ProbeDouble in="{sped}" out="{made}"/>
              <SetBlackboard output_key="set" value="{made}"/>
              <SubTree ID="Sub" given="{set}" literal="1"/>
              <SubTree ID="Sub" given="{set}" literal="2"/>
            </Sequence>
            """,
            tree("Sub", "<ScriptCondition code='given == literal + speed'/>"));
    assertThat(check(loader, xml))
        .containsExactly(
            "2: warning: Script: the key \"n\" is used but never created; set it before the tree runs",
            "3: warning: ProbeDouble: the key \"sped\" is used but never created; did you mean \"speed\"?",
            "8: warning: ScriptCondition: the key \"speed\" is used but never created; remap it on the SubTree");
  }

  @Test
  void checkNeedsNoMainTreeAndCoversEveryTree() {
    String xml =
        "<root BTCPP_format='4'>%s\n%s\n%s</root>"
            .formatted(
                tree("A", "<AlwaysSuccess/>"),
                tree("B", "<Sleep ms='1' msec='1'/>"),
                tree("C", "<SubTree ID='C'/>"));
    assertThat(check(loader, xml))
        .containsExactly(
            "2: error: Sleep: unknown port \"ms\"; its ports are msec",
            "3: error: SubTree C: a tree calls itself: C -> C; use Repeat for a loop");
    assertThatThrownBy(() -> loader.loadText(xml)).hasMessageEndingWith("choose one of A, B, C");
    assertThat(loader.readText(xml).instantiate("A", TreeOptions.defaults()).tick())
        .isEqualTo(Status.SUCCESS);
  }

  @Test
  void assumingListsTheUnknownButStillChecksTheEnginesOwnNodes() {
    String xml =
        v4(
            """
            <Sequence>
              <Fly to="{place}"><Probe in="{place}"/></Fly>
              <Fly/>
              <Act script="S" speed="1"/>
              <SubTree ID="Elsewhere"/>
              <Sleep msec="1" extra="1"/>
            </Sequence>
            """,
            "<include path='missing.xml'/>");
    assertThat(loader.assumingUnknown().readText(xml).check(TreeOptions.defaults()))
        .extracting(found -> found.position().line(), Diagnostic::severity)
        .containsExactly(
            tuple(2, Severity.ASSUMED),
            tuple(4, Severity.ASSUMED),
            tuple(5, Severity.ASSUMED),
            tuple(6, Severity.FATAL),
            tuple(8, Severity.ASSUMED));
  }

  @Test
  void aConstructorCanRefuseAndTheNodesAlreadyMadeAreClosed() {
    List<String> closed = new ArrayList<>();
    leaves.registry.register(
        NodeType.action(
            "Picky",
            config -> {
              if (config.name().equals("ordr")) {
                throw NodeConfigException.unknown("field", "ordr", List.of("order"));
              }
              return new Leaf(config) {
                @Override
                protected Status tick() {
                  return Status.SUCCESS;
                }

                @Override
                protected void onClosed() {
                  closed.add(config.name());
                }
              };
            }));
    assertThatThrownBy(
            () ->
                loader.loadText(v4("<Sequence><Picky name='a'/>\n<Picky name='ordr'/></Sequence>")))
        .hasMessage(
            "<text>:2: error: Picky \"ordr\": unknown field \"ordr\"; did you mean \"order\"?");
    assertThat(closed).containsExactly("a");
  }

  @Test
  void aNameCannotForgeALine() {
    assertThat(check(loader, v4("<Inverter name='a&#10;b'/>")))
        .containsExactly("1: error: Inverter \"a\\u000ab\": takes 1 child, not 0");
  }

  @Test
  void aPaletteReadBackAsModelsChecksTreesButDoesNotRunThem(@TempDir Path folder)
      throws IOException {
    Input<Double> speed = Port.input("speed", Double.class, "m/s, < 2 & > 0").withDefault(0.5);
    Port<?> count = Port.input("count", Integer.class, "");
    leaves.registry.register(
        NodeType.simpleAction("Fly", node -> Status.SUCCESS)
            .withPorts(speed, count, Port.output("count", Integer.class, "")));
    String palette = Palette.toXml(leaves.registry.types());
    assertThat(palette)
        .contains(
            "<input_port name=\"speed\" type=\"double\" default=\"0.5\">m/s, &lt; 2 &amp; &gt; 0<",
            "<inout_port name=\"count\" type=\"int\">");
    var registry =
        new NodeRegistry().registerModels(Files.writeString(folder.resolve("m.xml"), palette));
    var modelled = new TreeLoader(registry);
    assertThat(check(modelled, v4("<Sequence><Fly speed='1' count='{n}'/></Sequence>"))).isEmpty();
    assertThat(check(modelled, v4("<Fly speed='?'/>")))
        .containsExactly("1: error: Fly: port \"speed\": \"?\" is not a number such as 1.5");
    assertThatThrownBy(() -> modelled.loadText(v4("<Fly/>"))).hasMessageContaining("no code");
    assertThat(registry.find("Sequence").orElseThrow().isBuiltIn()).isTrue();
  }

  /** Found through a services file that the test writes. */
  public static final class Plugin implements NodePlugin {
    @Override
    public void register(NodeRegistry registry) {
      registry.register(NodeType.simpleAction("Act", node -> Status.FAILURE));
    }
  }

  @Test
  void aPluginsNodeReplacesAnEarlierOne(@TempDir Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(NodePlugin.class.getName()), Plugin.class.getName());
    try (var jars = new java.net.URLClassLoader(new java.net.URL[] {folder.toUri().toURL()})) {
      assertThat(leaves.registry.loadPlugins(jars)).hasSize(1);
    }
    assertThat(loader.loadText(v4("<Act/>")).tick()).isEqualTo(Status.FAILURE);
  }

  @Test
  void thereAre42BuiltInNodes() {
    List<NodeType> types = new NodeRegistry().types();
    assertThat(types).filteredOn(NodeType::isBuiltIn).hasSize(42);
    assertThat(types)
        .filteredOn(type -> !type.isBuiltIn())
        .extracting(NodeType::id)
        .containsExactly("ForEach", "Log", "PauseWhen", "TryFinally", "WaitUntil");
  }
}
