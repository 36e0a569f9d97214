package dev.belay.core.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
abstract class Expr {
  private static final Double TRUE = 1.0;
  private static final Double FALSE = 0.0;

  final int depth;

  Expr(Expr... operands) {
    int deepest = 0;
    for (Expr operand : operands) {
      deepest = Math.max(deepest, operand.depth);
    }
    depth = deepest + 1;
  }

  /** Null for an entry with no value. */
  abstract @Nullable Object evaluate(BoundScript script);

  /** Evaluates it as true or false. */
  boolean test(BoundScript script) {
    return Scalars.toBoolean(Literal.meaningOf(evaluate(script)));
  }

  /**
   * The short cut for plain arithmetic, which is what most guard conditions use: the value with no
   * boxing, no effect and no error. NaN means that only {@link #evaluate} can tell.
   */
  double peek(BoundScript script) {
    return Double.NaN;
  }

  static Double truth(boolean value) {
    return value ? TRUE : FALSE;
  }

  static double number(@Nullable Object value) {
    return Scalars.toDouble(Literal.meaningOf(value));
  }

  /** Any number but 0 is true. NaN is an error, since neither answer is safe. */
  private static boolean isNotZero(double number) {
    return Scalars.toBoolean(Math.abs(number));
  }

  static Object present(@Nullable Object value) {
    if (value == null) {
      throw new IllegalArgumentException("an entry that it uses has no value yet");
    }
    return value;
  }

  private static boolean hasText(@Nullable Object value) {
    return value instanceof String || value instanceof Literal;
  }

  /** Whether {@code +} joins them. Two literals that spell numbers are added. */
  private static boolean areTexts(@Nullable Object a, @Nullable Object b) {
    return hasText(a) && hasText(b) && (a instanceof String || b instanceof String);
  }

  private static String join(@Nullable Object a, @Nullable Object b, BoundScript script) {
    String first = script.inWords ? Scalars.toWords(present(a)) : Scalars.toText(present(a));
    String second = script.inWords ? Scalars.toWords(present(b)) : Scalars.toText(present(b));
    if ((long) first.length() + second.length() > Script.MAX_TEXT) {
      throw new IllegalArgumentException(
          "a text has grown past " + Script.MAX_TEXT + " characters");
    }
    return first + second;
  }

  /** Several statements, of which the last gives the value. */
  static final class Statements extends Expr {
    private final Expr[] statements;

    Statements(List<Expr> statements) {
      this.statements = statements.toArray(Expr[]::new);
    }

    @Override
    @Nullable Object evaluate(BoundScript script) {
      Object result = null;
      for (Expr statement : statements) {
        result = statement.evaluate(script);
      }
      return result;
    }
  }

  /** A number or a text. */
  static final class Constant extends Expr {
    private final Object value;
    private final double number;

    Constant(Object value) {
      this.value = value;
      this.number = Scalars.toDoubleOrNaN(value);
    }

    @Override
    Object evaluate(BoundScript script) {
      return value;
    }

    @Override
    double peek(BoundScript script) {
      return number;
    }
  }

  /** A blackboard key or a script enum. */
  static final class Name extends Expr {
    final int index;

    Name(int index) {
      this.index = index;
    }

    @Override
    @Nullable Object evaluate(BoundScript script) {
      return script.variables[index].get();
    }

    @Override
    double peek(BoundScript script) {
      return script.variables[index].peek();
    }
  }

  /** {@code owner.name}. */
  static final class Field extends Expr {
    private final Expr owner;
    private final String name;

    Field(Expr owner, String name) {
      super(owner);
      this.owner = owner;
      this.name = name;
    }

    @Override
    Object evaluate(BoundScript script) {
      return script.environment.field(present(owner.evaluate(script)), name);
    }
  }

  /** {@code list[index]} or {@code map['key']}. */
  static final class Item extends Expr {
    private final Expr owner;
    private final Expr index;

    Item(Expr owner, Expr index) {
      super(owner, index);
      this.owner = owner;
      this.index = index;
    }

    @Override
    Object evaluate(BoundScript script) {
      Object whole = present(owner.evaluate(script));
      Object step = present(index.evaluate(script));
      return script.environment.field(
          whole, hasText(step) ? Scalars.toText(step) : Long.toString(Scalars.toLong(step)));
    }
  }

  /** {@code size(list)}. */
  static final class Size extends Expr {
    private final Expr operand;

    Size(Expr operand) {
      super(operand);
      this.operand = operand;
    }

    @Override
    Object evaluate(BoundScript script) {
      return script.environment.size(present(operand.evaluate(script)));
    }
  }

  /** {@code -x}, {@code !x} or {@code ~x}. */
  static final class Prefix extends Expr {
    private final char operator;
    private final Expr operand;

    Prefix(char operator, Expr operand) {
      super(operand);
      this.operator = operator;
      this.operand = operand;
    }

    @Override
    Object evaluate(BoundScript script) {
      double value = number(operand.evaluate(script));
      if (operator == '~' && !(Math.abs(value) <= 0x1p63)) {
        throw new IllegalArgumentException(value + " is too large for ~");
      }
      if (operator == '!') {
        return truth(!isNotZero(value));
      }
      return operator == '-' ? -value : (double) ~(long) value;
    }

    @Override
    double peek(BoundScript script) {
      return operator == '-' ? -operand.peek(script) : Double.NaN;
    }
  }

  /** {@code &&} or {@code ||}. Both sides are always evaluated. */
  static final class Logic extends Expr {
    private final Expr left;
    private final boolean isAnd;
    private final Expr right;

    Logic(Expr left, boolean isAnd, Expr right) {
      super(left, right);
      this.left = left;
      this.isAnd = isAnd;
      this.right = right;
    }

    @Override
    Object evaluate(BoundScript script) {
      return truth(test(script));
    }

    @Override
    boolean test(BoundScript script) {
      boolean first = left.test(script);
      boolean second = right.test(script);
      return isAnd ? first && second : first || second;
    }
  }

  /** Arithmetic, a bitwise operator, or the joining of texts. */
  static final class Infix extends Expr {
    private final Expr left;
    private final Operator operator;
    private final Expr right;

    Infix(Expr left, Operator operator, Expr right) {
      super(left, right);
      this.left = left;
      this.operator = operator;
      this.right = right;
    }

    @Override
    Object evaluate(BoundScript script) {
      Object a = present(left.evaluate(script));
      Object b = present(right.evaluate(script));
      if (operator == Operator.JOIN
          ? (hasText(a) || hasText(b))
          : (operator == Operator.ADD && areTexts(a, b))) {
        return join(a, b, script);
      }
      if (operator == Operator.JOIN || !isNumber(a) || !isNumber(b)) {
        throw new IllegalArgumentException(
            "%s does not apply to %s and %s"
                .formatted(operator.symbol, Scalars.describe(a), Scalars.describe(b)));
      }
      return switch (operator) {
        case BIT_AND -> (double) (bits(a) & bits(b));
        case BIT_OR -> (double) (bits(a) | bits(b));
        case BIT_XOR -> (double) (bits(a) ^ bits(b));
        default -> operator.calculate(number(a), number(b));
      };
    }

    @Override
    double peek(BoundScript script) {
      return operator.isArithmetic()
          ? operator.calculate(left.peek(script), right.peek(script))
          : Double.NaN;
    }

    private static boolean isNumber(Object value) {
      return Scalars.isNumber(Literal.meaningOf(value));
    }

    private static long bits(Object value) {
      return Scalars.toLong(number(value));
    }
  }

  /** {@code condition ? then : otherwise}. */
  static final class Choice extends Expr {
    private final Expr condition;
    private final Expr then;
    private final Expr otherwise;

    Choice(Expr condition, Expr then, Expr otherwise) {
      super(condition, then, otherwise);
      this.condition = condition;
      this.then = then;
      this.otherwise = otherwise;
    }

    @Override
    @Nullable Object evaluate(BoundScript script) {
      Object value = condition.evaluate(script);
      double number = value instanceof String text ? Scalars.parseDouble(text) : number(value);
      return (isNotZero(number) ? then : otherwise).evaluate(script);
    }
  }

  /** {@code :=}, {@code =}, {@code +=} and the like. */
  static final class Assignment extends Expr {
    private final Expr target;
    private final Operator operator;
    private final Expr source;

    Assignment(Expr target, Operator operator, Expr source) {
      super(target, source);
      this.target = target;
      this.operator = operator;
      this.source = source;
    }

    @Override
    Object evaluate(BoundScript script) {
      if (!(target instanceof Name name)) {
        throw new IllegalArgumentException("the left side of an assignment must be a key");
      }
      Variable variable = script.variables[name.index];
      variable.prepare(operator == Operator.CREATE);
      Object value = source.evaluate(script);
      if (operator == Operator.CREATE || operator == Operator.ASSIGN) {
        return variable.assign(present(value));
      }
      Object old = variable.get();
      if (operator == Operator.ADD_TO && areTexts(old, value)) {
        return variable.assign(join(old, value, script));
      }
      return variable.assign(operator.calculate(number(old), number(value)));
    }
  }
}
