package dev.belay.mission.status;

/** Makes users' text fit to be published. */
public final class Texts {
  /** The most characters of a name. */
  public static final int NAME = 100;

  /** The most characters of a sentence. */
  public static final int SENTENCE = 500;

  private Texts() {}

  /** At most so many characters and three dots, with no NUL, which a ROS string cannot hold. */
  public static String cut(String text, int most) {
    if (text.length() <= most) {
      return withoutNul(text);
    }
    int end = Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most;
    return withoutNul(text.substring(0, end)) + "...";
  }

  /** The text, with an escape for each NUL. */
  public static String withoutNul(String text) {
    return text.replace("\0", "\\u0000");
  }

  /** A name that a client gave. */
  public static String quote(String name) {
    return '"' + cut(name, NAME) + '"';
  }
}
