package dev.belay.core.xml;

/** A document is not XML, or is past a limit. */
public final class XmlException extends Exception {
  private final int line;
  private final String suggestion;

  XmlException(int line, String cause, String suggestion) {
    super(cause);
    this.line = line;
    this.suggestion = suggestion;
  }

  /** From 1, or 0 if the whole document is concerned. */
  public int line() {
    return line;
  }

  public String suggestion() {
    return suggestion;
  }
}
