package demo.action;

/** Named and shaped as rcljava generates it. */
public final class Count_Result {
  public int total;
}
