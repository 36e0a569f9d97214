package dev.belay.core.load;

/** How bad a finding is. Users see it as the severity of the same name. */
public enum Level {
  FATAL,
  ERROR,
  WARNING,
  ASSUMED
}
