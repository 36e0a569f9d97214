package dev.belay.core.script;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The infix operators, with how tightly each binds. */
enum Operator {
  CREATE(":=", 1),
  ASSIGN("=", 1),
  ADD_TO("+=", 1),
  SUBTRACT_FROM("-=", 1),
  MULTIPLY_BY("*=", 1),
  DIVIDE_BY("/=", 1),
  CHOOSE("?", 2),
  OR("||", 3),
  AND("&&", 4),
  EQUAL("==", 5),
  NOT_EQUAL("!=", 5),
  LESS("<", 5),
  GREATER(">", 5),
  AT_MOST("<=", 5),
  AT_LEAST(">=", 5),
  BIT_OR("|", 6),
  BIT_XOR("^", 6),
  BIT_AND("&", 7),
  ADD("+", 8),
  SUBTRACT("-", 8),
  JOIN("..", 8),
  MULTIPLY("*", 9),
  DIVIDE("/", 9);

  static final int PREFIX_PRECEDENCE = 10;

  private static final Map<String, Operator> BY_SYMBOL =
      Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(op -> op.symbol, op -> op));

  final String symbol;
  final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  static @Nullable Operator of(String symbol) {
    return BY_SYMBOL.get(symbol);
  }

  boolean isAssignment() {
    return precedence == ASSIGN.precedence;
  }

  boolean isComparison() {
    return precedence == EQUAL.precedence;
  }

  boolean isEquality() {
    return this == EQUAL || this == NOT_EQUAL;
  }

  /** Whether it is one of {@code + - * /}. */
  boolean isArithmetic() {
    return precedence >= ADD.precedence && this != JOIN;
  }

  double calculate(double a, double b) {
    return switch (this) {
      case ADD, ADD_TO -> a + b;
      case SUBTRACT, SUBTRACT_FROM -> a - b;
      case MULTIPLY, MULTIPLY_BY -> a * b;
      case DIVIDE, DIVIDE_BY -> a / b;
      default -> throw new IllegalArgumentException(symbol + " does not apply to two numbers");
    };
  }

  /** Only {@code !=} holds for NaN, so a guard on a value that was not measured fails. */
  boolean holds(double a, double b) {
    return switch (this) {
      case LESS -> a < b;
      case GREATER -> a > b;
      case AT_MOST -> a <= b;
      case AT_LEAST -> a >= b;
      default -> (a == b || Math.abs(a - b) <= Scalars.EPSILON) == (this == EQUAL);
    };
  }
}
