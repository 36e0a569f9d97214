package dev.belay.core;

import dev.belay.core.script.Literal;
import dev.belay.core.store.Scope;
import dev.belay.core.time.Clock;
import dev.belay.core.time.SteadyClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one instance of a tree runs with: clocks, timing, services and initial values. Immutable.
 */
public final class TreeOptions {

  private final Builder values;

  private TreeOptions(Builder values) {
    this.values = values;
  }

  /** Real time, a tick every 10 ms and a halt budget of 50 ms. */
  public static TreeOptions defaults() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A builder that starts from these options. */
  public Builder toBuilder() {
    return values.copy();
  }

  /** The time that Timeout, Delay and Sleep follow. */
  public Clock clock() {
    return values.clock == null ? values.steadyClock : values.clock;
  }

  /** The clock for the halt wait and for the wait between ticks. */
  public SteadyClock steadyClock() {
    return values.steadyClock;
  }

  /** See {@link Builder#tickPeriod}. */
  public Duration tickPeriod() {
    return values.tickPeriod;
  }

  /** See {@link Builder#haltBudget}. */
  public Duration haltBudget() {
    return values.haltBudget;
  }

  /** The object that was given for exactly this class. */
  public <T> Optional<T> service(Class<T> type) {
    return Optional.ofNullable(type.cast(values.services.get(type)));
  }

  /** Puts the initial values on the main blackboard. */
  void seed(Scope blackboard) {
    values.seeds.forEach((key, value) -> blackboard.slot(key).seed(value));
  }

  List<TreeObserver> observers() {
    return values.observers;
  }

  /** Collects options. */
  public static final class Builder {
    private static final Duration LONGEST = Duration.ofDays(365);

    private @Nullable Clock clock;
    private SteadyClock steadyClock = SteadyClock.system();
    private Duration tickPeriod = Duration.ofMillis(10);
    private Duration haltBudget = Duration.ofMillis(50);
    private final Map<Class<?>, Object> services = new HashMap<>();
    private final Map<String, Object> seeds = new LinkedHashMap<>();
    private final List<TreeObserver> observers = new ArrayList<>();

    private Builder() {}

    /** The tree's time. By default it is the steady clock. */
    public Builder clock(Clock clock) {
      this.clock = Objects.requireNonNull(clock);
      return this;
    }

    /**
     * The clock for the halt wait and for the wait between ticks. By default it is the system's.
     */
    public Builder steadyClock(SteadyClock steadyClock) {
      this.steadyClock = Objects.requireNonNull(steadyClock);
      return this;
    }

    /** The longest time from the start of one tick of {@link Tree#run} to the next. */
    public Builder tickPeriod(Duration period) {
      if (period.isNegative() || period.isZero() || period.compareTo(LONGEST) > 0) {
        throw new IllegalArgumentException("tick_period must be above 0 and at most a year");
      }
      this.tickPeriod = period;
      return this;
    }

    /** The longest that one tick or halt waits for the nodes that are stopping. */
    public Builder haltBudget(Duration budget) {
      if (budget.isNegative() || budget.compareTo(LONGEST) > 0) {
        throw new IllegalArgumentException("halt_budget must be from 0 to a year");
      }
      this.haltBudget = budget;
      return this;
    }

    /** An object for nodes to find with {@link NodeConfig#service}, such as a ROS context. */
    public <T> Builder service(Class<T> type, T service) {
      services.put(type, type.cast(Objects.requireNonNull(service)));
      return this;
    }

    /** Puts a value on the main blackboard before the nodes are made. Ports convert text. */
    public Builder set(String key, Object value) {
      seeds.put(key, Objects.requireNonNull(value));
      return this;
    }

    /**
     * As {@link #set}, for what a user typed. Each port reads the text as if it were written in
     * that port, and a script takes {@code 9} as a number and {@code true} as a truth value.
     */
    public Builder setLiteral(String key, String text) {
      return set(key, Literal.of(text));
    }

    /** Adds an observer, which observes the tree from its first tick. */
    public Builder observer(TreeObserver observer) {
      observers.add(Objects.requireNonNull(observer));
      return this;
    }

    public TreeOptions build() {
      return new TreeOptions(copy());
    }

    private Builder copy() {
      var copy = new Builder();
      copy.clock = clock;
      copy.steadyClock = steadyClock;
      copy.tickPeriod = tickPeriod;
      copy.haltBudget = haltBudget;
      copy.services.putAll(services);
      copy.seeds.putAll(seeds);
      copy.observers.addAll(observers);
      return copy;
    }
  }
}
