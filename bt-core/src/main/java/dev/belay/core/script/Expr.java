package dev.belay.core.script;

import static dev.belay.core.script.BoundScript.REAL;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression. Evaluating gives {@link BoundScript#REAL} for a computed number, null for an entry
 * with no value, or else the value itself.
 */
abstract class Expr {
  final int depth;

  Expr(Expr... operands) {
    int deepest = 0;
    for (Expr operand : operands) {
      deepest = Math.max(deepest, operand.depth);
    }
    depth = deepest + 1;
  }

  abstract @Nullable Object evaluate(BoundScript script);

  /** Evaluates an operand. Most are names and literals, which then cost no virtual call. */
  static @Nullable Object operand(Expr expr, BoundScript script) {
    if (expr instanceof Name name) {
      return script.variables[name.index].get();
    }
    return expr instanceof Literal literal ? literal.evaluate(script) : expr.evaluate(script);
  }

  static double number(@Nullable Object value, double real) {
    return value == REAL ? real : Scalars.toDouble(value);
  }

  static boolean truth(@Nullable Object value, double real) {
    return value == REAL ? Scalars.toBoolean(real) : Scalars.toBoolean(value);
  }

  static boolean isNumber(@Nullable Object value) {
    return value == REAL || Scalars.isNumber(value);
  }

  static Object boxed(@Nullable Object value, double real) {
    if (value == null) {
      throw new IllegalArgumentException("an entry that it uses has no value yet");
    }
    return value == REAL ? (Object) real : value;
  }

  static String concatenate(String a, String b) {
    if ((long) a.length() + b.length() > Script.MAX_TEXT) {
      throw new IllegalArgumentException(
          "a text has grown past " + Script.MAX_TEXT + " characters");
    }
    return a + b;
  }

  /** A number or a text. */
  static final class Literal extends Expr {
    private final Object value;

    Literal(Object value) {
      this.value = value;
    }

    @Override
    Object evaluate(BoundScript script) {
      return value;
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
      return script.environment.field(boxed(operand(owner, script), script.real), name);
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
      double value = number(operand(operand, script), script.real);
      if (operator == '~' && Math.abs(value) > 0x1p63) {
        throw new IllegalArgumentException(value + " is too large for ~");
      }
      return script.result(
          switch (operator) {
            case '-' -> -value;
            case '!' -> value == 0 ? 1 : 0;
            default -> (double) ~(long) value;
          });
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
      Object a = left.evaluate(script);
      double aReal = script.real;
      Object b = right.evaluate(script);
      boolean first = truth(a, aReal);
      boolean second = truth(b, script.real);
      return script.result((isAnd ? first && second : first || second) ? 1 : 0);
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
      Object a = operand(left, script);
      double aReal = script.real;
      Object b = operand(right, script);
      double bReal = script.real;
      if (operator == Operator.JOIN || !isNumber(a) || !isNumber(b)) {
        return join(boxed(a, aReal), boxed(b, bReal));
      }
      return script.result(
          switch (operator) {
            case BIT_AND -> (double) (bits(a, aReal) & bits(b, bReal));
            case BIT_OR -> (double) (bits(a, aReal) | bits(b, bReal));
            case BIT_XOR -> (double) (bits(a, aReal) ^ bits(b, bReal));
            default -> operator.calculate(number(a, aReal), number(b, bReal));
          });
    }

    private static long bits(@Nullable Object value, double real) {
      return Scalars.toLong(number(value, real));
    }

    private String join(Object a, Object b) {
      int texts = (a instanceof String ? 1 : 0) + (b instanceof String ? 1 : 0);
      if ((operator == Operator.JOIN && texts > 0) || (operator == Operator.ADD && texts == 2)) {
        return concatenate(Scalars.toText(a), Scalars.toText(b));
      }
      throw new IllegalArgumentException(
          "%s does not apply to %s and %s"
              .formatted(operator.symbol, Scalars.describe(a), Scalars.describe(b)));
    }
  }

  /** {@code a < b}, or a chain such as {@code a < b <= c}, which stops at its first false link. */
  static final class Comparison extends Expr {
    private final Expr first;
    private final Operator[] operators;
    private final Expr[] operands;

    Comparison(List<Expr> operands, List<Operator> operators) {
      super(operands.toArray(Expr[]::new));
      this.first = operands.get(0);
      this.operands = operands.subList(1, operands.size()).toArray(Expr[]::new);
      this.operators = operators.toArray(Operator[]::new);
    }

    @Override
    Object evaluate(BoundScript script) {
      Object a = operand(first, script);
      double aReal = script.real;
      for (int i = 0; i < operators.length; i++) {
        Object b = operand(operands[i], script);
        double bReal = script.real;
        boolean holds =
            (a instanceof String || b instanceof String)
                ? holdsWithText(a, aReal, operators[i], b, bReal, script)
                : operators[i].holds(number(a, aReal), number(b, bReal));
        if (!holds) {
          return script.result(0);
        }
        a = b;
        aReal = bReal;
      }
      return script.result(1);
    }

    private static boolean holdsWithText(
        @Nullable Object a,
        double aReal,
        Operator operator,
        @Nullable Object b,
        double bReal,
        BoundScript script) {
      if ((a instanceof String || a instanceof Enum)
          && (b instanceof String || b instanceof Enum)) {
        return operator.holds(a.toString().compareTo(b.toString()), 0);
      }
      return operator.holds(numeric(a, aReal, script), numeric(b, bReal, script));
    }

    private static double numeric(@Nullable Object value, double real, BoundScript script) {
      return value instanceof String text ? script.environment.numberOf(text) : number(value, real);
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
      Object value = operand(condition, script);
      double number =
          value instanceof String text ? Scalars.parseDouble(text) : number(value, script.real);
      return operand(number != 0 ? then : otherwise, script);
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
      Object value = operand(source, script);
      double real = script.real;
      if (operator == Operator.CREATE || operator == Operator.ASSIGN) {
        return variable.assign(boxed(value, real));
      }
      Object old = variable.get();
      if (operator == Operator.ADD_TO && old instanceof String a && value instanceof String b) {
        return variable.assign(concatenate(a, b));
      }
      return variable.assign(operator.calculate(Scalars.toDouble(old), number(value, real)));
    }
  }
}
