package dev.belay.core.store;

import dev.belay.core.script.Scalars;
import dev.belay.core.script.Script;
import dev.belay.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slot of one blackboard key. Ports and scripts find theirs once, at load, so a slot lasts as
 * long as its tree; it is {@code declared} while the key exists.
 */
public final class Entry {

  /** The blackboard that it belongs to, whichever others lead to it. */
  public final Scope owner;

  /** As its owner spells it. */
  public final String key;

  /** Null until the first write. Reading takes no lock. */
  private volatile @Nullable Object value;

  private volatile boolean declared;

  /** Set when a subtree's literal is unset and the key falls to the parent's entry. */
  private volatile @Nullable Entry successor;

  private @Nullable Class<?> type;
  private long writes;

  /** How a subtree's literal was spelled, until it is overwritten. */
  private @Nullable String spelling;

  Entry(Scope owner, String key) {
    this.owner = owner;
    this.key = key;
  }

  public @Nullable Object value() {
    Object present = value;
    return present != null || successor == null ? present : live().value;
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

  public synchronized long writes() {
    return writes;
  }

  public synchronized @Nullable String spelling() {
    return spelling;
  }

  /** Makes the key with this type, unless it exists. */
  public synchronized void declare(@Nullable Class<?> newType) {
    if (!declared) {
      type = newType == Object.class ? null : newType;
      declared = true;
    }
  }

  public synchronized void dropType() {
    type = null;
  }

  /** Gives the entry its first value, which no port is bound to agree with. */
  public synchronized void seed(Object first) {
    store(first);
  }

  /** Stores a subtree's literal: as a number if it spells one. */
  public synchronized void seedLiteral(String text) {
    Number number = Scalars.numberIn(text);
    declare(number == null ? null : number.getClass());
    store(number == null ? text : number);
    spelling = text;
  }

  synchronized void unset(@Nullable Entry next) {
    successor = next;
    value = null;
    declared = false;
    type = null;
    spelling = null;
    writes = 0;
  }

  /**
   * Writes as a port or the application does: the value must suit the entry's type.
   *
   * @param direct whether the writer reaches this entry without a remapping
   */
  synchronized void set(Object next, boolean direct) {
    Class<?> given = next.getClass();
    if (type == null) {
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

  /** Writes as SetBlackboard does: text is converted to the entry's type, and nothing else is. */
  public synchronized void copyIn(Object next) {
    if (next instanceof String text) {
      declare(String.class);
      Number number = type == null && Scalars.isNumber(value) ? Scalars.numberIn(text) : null;
      store(type != null ? parse(text, type) : number != null ? number : text);
    } else if (type == null || type.isInstance(next)) {
      store(next);
    } else if (ValueTypes.isPrimitive(type)) {
      throw typeClash(type, next);
    } else {
      set(next, true);
    }
  }

  /** Writes as a script does: an entry that has a value keeps that value's sort. */
  synchronized Object assign(Object next, Script.Environment script) {
    Object present = value;
    Object stored;
    if (next instanceof String text && !(present instanceof String)) {
      if (type != null) {
        stored = parse(text, type);
      } else if (present == null) {
        stored = text;
      } else {
        stored =
            Scalars.isNumber(present) ? script.numberOf(text) : parse(text, present.getClass());
      }
    } else {
      stored = likePresent(next);
    }
    store(stored);
    return stored;
  }

  private Object parse(String text, Class<?> target) {
    // A list's readers know the type of its elements, and parse the text themselves.
    if (List.class.isAssignableFrom(target)) {
      return text;
    }
    Object parsed = owner.converters.convert(text, target, null);
    // A time stays a number of milliseconds, so that scripts can calculate with it.
    return target == Duration.class
        ? Objects.requireNonNullElse(Scalars.numberIn(text), Scalars.parseDouble(text))
        : parsed;
  }

  private Object likePresent(Object next) {
    Object present = value;
    if (present == null || present.getClass() == next.getClass()) {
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
    return present instanceof Long || whole != (int) whole ? (Object) whole : (Object) (int) whole;
  }

  private void store(Object next) {
    writes++;
    spelling = null;
    value = next;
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
