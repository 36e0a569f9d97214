package dev.belay.core.store;

import dev.belay.core.script.Literal;
import dev.belay.core.script.Scalars;
import dev.belay.core.script.Script;
import dev.belay.core.text.Wording;
import dev.belay.core.value.Data;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slot of one blackboard key. Ports and scripts find theirs once, at load, so a slot lasts as
 * long as its tree; it is {@code declared} while the key exists.
 */
public final class Entry {

  /** The blackboard that it belongs to, even if keys of other blackboards lead to it. */
  public final Scope owner;

  /** As its owner spells it. */
  public final String key;

  /** Null until the first write. Reading takes no lock. */
  private volatile @Nullable Object value;

  /** The value as a number, or NaN. Scripts read it in every tick. */
  private volatile double number = Double.NaN;

  private volatile boolean declared;

  /** Set when a subtree's literal is unset and the key then leads to the parent's entry. */
  private volatile @Nullable Entry successor;

  /** Where a key with a dot leads while it has no value of its own. */
  private volatile @Nullable PathStep path;

  private @Nullable Class<?> type;
  private long writes;

  Entry(Scope owner, String key, @Nullable PathStep path) {
    this.path = path;
    this.owner = owner;
    this.key = key;
  }

  /** The value as users see it. */
  public @Nullable Object value() {
    Object held = held();
    return held instanceof Literal literal ? literal.shown() : held;
  }

  /** The value for a converter or a script, which may be a {@link Literal}. */
  public @Nullable Object held() {
    Object present = value;
    return present != null || successor == null ? present : live().value;
  }

  /**
   * As {@link #held}, but a key that is a path gives the part that it leads to.
   *
   * @throws IllegalArgumentException if the value that it steps into has no such part
   */
  public @Nullable Object read() {
    Object present = value;
    return present != null ? present : follow();
  }

  /** Separate from {@link #read}, so that the compiler inlines that method. */
  private @Nullable Object follow() {
    Entry next = successor;
    if (next != null) {
      return next.read();
    }
    PathStep step = path;
    return step == null ? null : step.take();
  }

  /** As {@link #read}, but null where that would throw. */
  public @Nullable Object tryRead() {
    try {
      return read();
    } catch (IllegalArgumentException noSuchPart) {
      return null;
    }
  }

  /** The entry that this key steps into; null if it is no path, or has a value of its own. */
  public @Nullable Entry base() {
    PathStep step = path;
    return step == null || value != null ? null : step.base;
  }

  /** Makes the dots in this key a part of its name. */
  public void dropPath() {
    path = null;
  }

  double number() {
    return number;
  }

  /** The entry that holds this key's value now. Writers start here. */
  public Entry live() {
    Entry next = successor;
    return next == null ? this : next.live();
  }

  public boolean isDeclared() {
    return live().declared;
  }

  /** Null for an untyped entry. */
  public synchronized @Nullable Class<?> type() {
    return type;
  }

  /** A path counts the writes of what it steps into. */
  public synchronized long writes() {
    Entry base = base();
    return base == null ? writes : base.live().writes();
  }

  /** Makes the key with this type, unless it exists. */
  public synchronized void declare(@Nullable Class<?> newType) {
    if (!declared) {
      type = newType == Object.class ? null : newType;
      declared = true;
    }
  }

  /** Lets it hold any value, which each reader then converts for itself. */
  public synchronized void dropType() {
    type = null;
  }

  /** Gives the entry its initial value, which need not match the type of any port. */
  public synchronized void seed(Object first) {
    store(first);
  }

  /** Takes what it held in another process. */
  public synchronized void restore(Object saved, long savedWrites) {
    if (saved instanceof Data.Bare literal && type != null && type != String.class) {
      setLiteral(literal.text());
    } else {
      store(saved instanceof Data.Bare literal ? Literal.of(literal.text()) : saved);
    }
    writes = savedWrites;
  }

  synchronized void unset(@Nullable Entry next) {
    successor = next;
    value = null;
    declared = false;
    type = null;
    number = Double.NaN;
    writes = 0;
  }

  /**
   * Writes as a port or the application does: the value must suit the entry's type.
   *
   * @param direct whether the writer reaches this entry without a remapping
   */
  synchronized void set(Object next, boolean direct) {
    Class<?> given = next.getClass();
    if (type == null && value instanceof Literal && next instanceof String text) {
      store(Literal.of(text));
    } else if (type == null && isRealLiteral(value) && next instanceof Number real) {
      // A whole number must not make "0.5" an integer entry, which would refuse the next fraction.
      type = Double.class;
      store(real.doubleValue());
    } else if (type == null) {
      boolean typed = ValueTypes.isPrimitive(given) || (given == String.class && declared);
      type = typed && (direct || !declared) ? given : null;
      store(next);
    } else if (type.isInstance(next)) {
      store(direct ? likePresent(next) : next);
    } else if (next instanceof String text) {
      store(direct ? likePresent(parse(text, type)) : next);
    } else if (ValueTypes.isNumeric(type) && (next instanceof Number || next instanceof Boolean)) {
      if (!direct && !ValueTypes.sameFamily(type, given)) {
        throw typeClash(type, next);
      }
      Object converted = owner.converters.convert(next, type, null);
      store(type == Duration.class ? next : likePresent(converted));
    } else if (type != String.class && owner.converters.mayShare(type, given)) {
      store(next);
    } else if (type == String.class && !ValueTypes.isPrimitive(given)) {
      // A text port declared the key first; the ports that want this type read it as it is.
      store(next);
    } else {
      throw typeClash(type, next);
    }
  }

  private static boolean isRealLiteral(@Nullable Object value) {
    return value instanceof Literal literal && Scalars.isReal(literal.meaning());
  }

  /** Writes what a user wrote. It must suit the entry's type, and keeps its text. */
  public synchronized void setLiteral(String text) {
    if (type != null && type != String.class) {
      Object parsed = parse(text, type);
      boolean isScalar = parsed instanceof Number || parsed instanceof Boolean;
      store(isScalar ? new Literal(text, parsed, parsed) : parsed);
    } else if (Literal.of(text) instanceof Literal literal) {
      // As in BehaviorTree.CPP, it shows as text, unless it replaces a number.
      store(Scalars.isNumber(value()) ? literal : new Literal(text, literal.meaning(), text));
    } else {
      declare(String.class);
      store(text);
    }
  }

  /** Writes another entry's value: text is converted to this one's type, and nothing else is. */
  public synchronized void copyIn(Object next) {
    if (next instanceof Literal literal) {
      if (type == null) {
        store(literal);
      } else {
        setLiteral(literal.text());
      }
    } else if (next instanceof String text) {
      declare(String.class);
      Number spelled = type == null && Scalars.isNumber(value) ? Scalars.numberIn(text) : null;
      store(type != null ? parse(text, type) : spelled != null ? spelled : text);
    } else if (type == null || type.isInstance(next)) {
      store(next);
    } else if (ValueTypes.isPrimitive(type)) {
      throw typeClash(type, next);
    } else {
      set(next, true);
    }
  }

  /** Writes as a script does: an entry that has a value keeps that kind of value. */
  synchronized Object assign(Object next, Script.Environment script) {
    Object stored;
    if (next instanceof Literal literal) {
      stored = Scalars.isNumber(value) ? likePresent(literal.meaning()) : literal;
    } else if (next instanceof String text) {
      stored = assigned(text, script);
    } else {
      stored = value instanceof Literal literal ? after(literal, next) : likePresent(next);
    }
    store(stored);
    return stored;
  }

  private Object assigned(String text, Script.Environment script) {
    Object present = value;
    if (present instanceof String) {
      return text;
    }
    if (type != null) {
      return parse(text, type);
    }
    if (present == null) {
      return text;
    }
    if (present instanceof Literal) {
      return Literal.of(text);
    }
    Double spelled = Scalars.isNumber(present) ? script.numberOf(text) : null;
    return spelled != null ? spelled : parse(text, present.getClass());
  }

  /** A literal has no type to keep, but a count that starts as "0" stays an integer. */
  private Object after(Literal literal, Object next) {
    double real = Scalars.toDoubleOrNaN(next);
    boolean staysWhole = real == Math.rint(real) && Math.abs(real) < 0x1p53;
    boolean isTyped = type != null && ValueTypes.isPrimitive(type);
    return (staysWhole || isTyped) ? numberLike(literal.meaning(), next) : next;
  }

  private Object parse(String text, Class<?> target) {
    // A list's readers know the type of its elements, and parse the text themselves.
    if (List.class.isAssignableFrom(target)) {
      return text;
    }
    Object parsed = owner.converters.convert(text, target, null);
    // A time stays a number of milliseconds, so that scripts can calculate with it.
    return parsed instanceof Duration time
        ? Objects.requireNonNullElse(Scalars.numberIn(text), time.toNanos() / 1e6)
        : parsed;
  }

  private Object likePresent(Object next) {
    Object present = value;
    if (present == null || present instanceof Literal || present.getClass() == next.getClass()) {
      return next;
    }
    if (Scalars.isNumber(present) && Scalars.isNumber(next)) {
      return numberLike(present, next);
    }
    if (Scalars.isNumber(present) || Scalars.isNumber(next)) {
      throw typeClash(present.getClass(), next);
    }
    return next;
  }

  private Object numberLike(Object present, Object next) {
    if (Scalars.isReal(present)) {
      return Scalars.toDouble(next);
    }
    if (present instanceof Enum<?> constant) {
      return owner.converters.convert(next, constant.getDeclaringClass(), null);
    }
    long whole = Scalars.toLong(next);
    if (present instanceof Boolean && (whole == 0 || whole == 1)) {
      return whole == 1;
    }
    return present instanceof Long ? (Object) whole : Scalars.narrowest(whole);
  }

  private void store(Object next) {
    writes++;
    value = next;
    number = Scalars.toDoubleOrNaN(Literal.meaningOf(next));
    if (!declared) {
      declared = true;
    }
  }

  private IllegalArgumentException typeClash(Class<?> held, Object next) {
    return new IllegalArgumentException(
        "the entry %s is of type %s, and cannot take %s of type %s"
            .formatted(
                Wording.quote(key),
                ValueTypes.nameOf(held),
                Scalars.describe(next),
                ValueTypes.nameOf(next.getClass())));
  }
}
