package demo.action;

/** Named and shaped as rcljava generates it. */
public final class Count_Feedback {
  public int progress;
}
