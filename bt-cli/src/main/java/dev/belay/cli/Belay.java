package dev.belay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.cli.commands.CheckCommand;
import dev.belay.cli.commands.CtlCommand;
import dev.belay.cli.commands.DemoCommand;
import dev.belay.cli.commands.GuardCommand;
import dev.belay.cli.commands.NavigatorCommand;
import dev.belay.cli.commands.NodesCommand;
import dev.belay.cli.commands.ReportCommand;
import dev.belay.cli.commands.RunCommand;
import dev.belay.cli.commands.ServeCommand;
import dev.belay.cli.commands.SimCommand;
import dev.belay.cli.commands.Subcommand;
import dev.belay.cli.options.OptionTypes;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Failures;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Terminal;
import dev.belay.ros2.node.RosArguments;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code belay} command. */
public final class Belay {
  private static final List<String> COMMANDS =
      List.of(
          "demo", "run", "check", "sim", "serve", "ctl", "navigator", "guard", "nodes", "report");

  private Belay() {}

  private static Subcommand command(String name) {
    return switch (name) {
      case "demo" -> new DemoCommand();
      case "run" -> new RunCommand();
      case "check" -> new CheckCommand();
      case "sim" -> new SimCommand();
      case "serve" -> new ServeCommand();
      case "navigator" -> new NavigatorCommand();
      case "ctl" -> new CtlCommand();
      case "guard" -> new GuardCommand();
      case "nodes" -> new NodesCommand();
      case "report" -> new ReportCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    // Not System.out: a plugin that is stuck in it must not hold up the command's own lines.
    var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    var err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.exit(execute(List.of(arguments), System.getenv(), out, err));
  }

  static int execute(
      List<String> arguments, Map<String, String> environment, PrintWriter out, PrintWriter err) {
    try {
      RosArguments ros = RosArguments.parse(arguments);
      List<String> own = ros.remaining();
      CommandLine line = commandLine(own).setOut(out).setErr(err);
      CommandLine.ParseResult parsed = line.parseArgs(own.toArray(String[]::new));
      if (CommandLine.printHelpIfRequested(parsed)) {
        out.flush();
        return ExitStatus.SUCCESS;
      }
      if (!parsed.hasSubcommand()) {
        line.usage(err);
        err.flush();
        return ExitStatus.BAD_INPUT;
      }
      Subcommand command = parsed.subcommand().commandSpec().commandLine().getCommand();
      return command.execute(new Invocation(ros, environment, out, err));
    } catch (ParameterException e) {
      explainUsage(e, err);
      return ExitStatus.BAD_INPUT;
    } catch (Exception | Error e) {
      return Failures.report(e, line -> err.println(Terminal.escape(line)));
    }
  }

  private static CommandLine commandLine(List<String> arguments) {
    CommandSpec root = CommandSpec.create().name("belay").version("belay " + version());
    root.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .description("Behavior trees for ROS 2. No goal outlives its node.")
        .footer(
            "%nExit status: 0 SUCCESS, 1 FAILURE, 2 bad input, 130 or 143 after a signal,",
            "4 if a cleanup or a stop goal did not finish, 3 if a goal may still be running.");
    root.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .scopeType(ScopeType.INHERIT)
            .description("Show this help.")
            .build());
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    CommandLine line = new CommandLine(root);
    // Reading a command's annotations takes time, so only the one that is asked for is read.
    boolean named = !arguments.isEmpty() && COMMANDS.contains(arguments.get(0));
    for (String name : named ? arguments.subList(0, 1) : COMMANDS) {
      line.addSubcommand(name, command(name));
    }
    OptionTypes.register(line);
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26);
  }

  private static String version() {
    return Objects.requireNonNullElse(
        Belay.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }

  private static void explainUsage(ParameterException e, PrintWriter err) {
    err.println("belay: " + Terminal.escape(String.valueOf(e.getMessage())));
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
  }
}
