package dev.belay.cli.process;

import dev.belay.ros2.node.RosArguments;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What the process was started with, except the command's own arguments. Both streams flush at each
 * {@code println}.
 */
public record Invocation(
    RosArguments rosArguments, Map<String, String> environment, PrintWriter out, PrintWriter err) {}
