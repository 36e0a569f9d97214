package dev.belay.core.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code a < b}, or a chain such as {@code a < b <= c}, which stops at its first false link. */
final class Comparison extends Expr {
  private final Expr[] operands;
  private final Operator[] operators;

  // The first link, which is usually the only one.
  private final Expr left;
  private final Operator firstOperator;
  private final Expr right;

  Comparison(List<Expr> operands, List<Operator> operators) {
    super(operands.toArray(Expr[]::new));
    this.operands = operands.toArray(Expr[]::new);
    this.operators = operators.toArray(Operator[]::new);
    this.left = operands.get(0);
    this.firstOperator = operators.get(0);
    this.right = operands.get(1);
  }

  @Override
  Object evaluate(BoundScript script) {
    return truth(test(script));
  }

  @Override
  boolean test(BoundScript script) {
    double a = left.peek(script);
    double b = right.peek(script);
    return (operators.length > 1 || Double.isNaN(a) || Double.isNaN(b))
        ? testInFull(script)
        : firstOperator.holds(a, b);
  }

  private boolean testInFull(BoundScript script) {
    Object a = operands[0].evaluate(script);
    for (int i = 0; i < operators.length; i++) {
      Object b = operands[i + 1].evaluate(script);
      if (!holds(a, operators[i], b, script.environment)) {
        return false;
      }
      a = b;
    }
    return true;
  }

  private static boolean holds(
      @Nullable Object a, Operator operator, @Nullable Object b, Script.Environment names) {
    if (a != null
        && b != null
        && (isText(a, operator, b, names) || isText(b, operator, a, names))) {
      return operator.holds(Scalars.toText(a).compareTo(Scalars.toText(b)), 0);
    }
    // Two serial numbers or stamps may be too long for a double.
    if (a instanceof Literal first
        && b instanceof Literal second
        && !Scalars.isReal(first.meaning())
        && !Scalars.isReal(second.meaning())) {
      return operator.holds(
          Long.compare(Scalars.toLong(first.meaning()), Scalars.toLong(second.meaning())), 0);
    }
    return operator.holds(numeric(a, names), numeric(b, names));
  }

  /** Whether {@code value} is text, and makes this a comparison of texts. */
  private static boolean isText(
      Object value, Operator operator, Object other, Script.Environment names) {
    if (!(value instanceof String text)) {
      return false;
    }
    if (other instanceof Literal) {
      // A literal is compared with text letter for letter, unless the text names a truth value or
      // an enum.
      return operator.isEquality()
          && (Scalars.numberIn(text) != null || names.numberOf(text) == null);
    }
    return other instanceof String || other instanceof Enum;
  }

  private static double numeric(@Nullable Object value, Script.Environment names) {
    Double spelled = value instanceof String text ? names.numberOf(text) : null;
    return spelled != null ? spelled : number(value);
  }
}
