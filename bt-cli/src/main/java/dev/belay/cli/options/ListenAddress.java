package dev.belay.cli.options;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads an optional {@code [HOST:]PORT}. With no host it is on loopback. */
final class ListenAddress implements ITypeConverter<InetSocketAddress>, IParameterPreprocessor {
  private static final String FORM = "(.*:)?[0-9]+";
  private static final int HIGHEST_PORT = 65_535;

  /**
   * Keeps {@code tree.xml} from being read as an address in {@code belay run --monitor tree.xml}.
   */
  @Override
  public boolean preprocess(
      Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
    if (" ".equals(info.get("separator")) && !rest.isEmpty() && !rest.peek().matches(FORM)) {
      rest.push(((OptionSpec) option).fallbackValue());
    }
    return false;
  }

  @Override
  public InetSocketAddress convert(String text) {
    int colon = text.lastIndexOf(':');
    String port = text.substring(colon + 1);
    if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > HIGHEST_PORT) {
      throw new TypeConversionException(
          "give PORT or HOST:PORT, with a port up to 65535, not \"" + text + "\"");
    }
    String host = text.substring(0, Math.max(0, colon));
    try {
      InetAddress address =
          host.isEmpty() ? InetAddress.getLoopbackAddress() : InetAddress.getAllByName(host)[0];
      return new InetSocketAddress(address, Integer.parseInt(port));
    } catch (UnknownHostException e) {
      throw new TypeConversionException("there is no host \"" + host + "\"");
    }
  }
}
