package dev.belay.benchmarks.core;

import dev.belay.core.Tree;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Milliseconds to parse, check and instantiate a tree from a string. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
public class LoadBenchmark {
  private static final String THREE_LEAVES = "<IsTrue/><IsPositive value=\"{x}\"/><Done/>";

  @Param({"1000", "10000", "100000"})
  public int nodes;

  private final BenchmarkTrees trees = new BenchmarkTrees();
  private String xml = "";

  /** A Sequence of Sequences with nine leaves each. The last has eight, to make the count even. */
  @Setup
  public void writeTree() {
    xml =
        "<root BTCPP_format=\"4\"><BehaviorTree ID=\"Main\"><Sequence>"
            + ("<Sequence>" + THREE_LEAVES.repeat(3) + "</Sequence>").repeat(nodes / 10 - 1)
            + ("<Sequence>" + THREE_LEAVES.repeat(2) + "<IsTrue/><IsPositive value=\"{x}\"/>")
            + "</Sequence></Sequence></BehaviorTree></root>";
  }

  @Benchmark
  public Tree load() {
    return trees.fromText(xml);
  }
}
