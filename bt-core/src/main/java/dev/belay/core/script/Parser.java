package dev.belay.core.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses a script by precedence climbing. */
final class Parser {
  private final String source;
  private final Lexer lexer;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Expr.Name> byName = new HashMap<>();
  private final Set<String> created = new HashSet<>();
  private int nesting;

  Parser(String source) {
    this.source = source;
    this.lexer = new Lexer(source);
  }

  Script parse() {
    List<Expr> statements = new ArrayList<>();
    lexer.advance();
    do {
      statements.add(expression(0));
      while (lexer.isSymbol(";")) {
        lexer.advance();
      }
    } while (lexer.kind != Lexer.Kind.END);
    return new Script(source, statements, names, created);
  }

  private Expr expression(int minPrecedence) {
    checkDepth(++nesting);
    Expr left = operand();
    for (Operator op = infix(); op != null && op.precedence >= minPrecedence; op = infix()) {
      left = op.isComparison() ? comparison(left) : apply(left, op);
      checkDepth(left.depth);
      if (op.isAssignment() || op == Operator.CHOOSE) {
        break;
      }
    }
    nesting--;
    return left;
  }

  private Expr apply(Expr left, Operator operator) {
    if (operator.isAssignment() && left instanceof Expr.Field) {
      throw lexer.error("a field can be read but not assigned");
    }
    if (operator.isAssignment() && left instanceof Expr.Item) {
      throw lexer.error("an item can be read but not assigned");
    }
    lexer.advance();
    if (operator.isAssignment()) {
      if (operator == Operator.CREATE && left instanceof Expr.Name name) {
        created.add(names.get(name.index));
      }
      return new Expr.Assignment(left, operator, expression(0));
    }
    if (operator == Operator.CHOOSE) {
      Expr then = expression(0);
      expect(":");
      return new Expr.Choice(left, then, expression(operator.precedence));
    }
    Expr right = expression(operator.precedence + 1);
    return operator == Operator.AND || operator == Operator.OR
        ? new Expr.Logic(left, operator == Operator.AND, right)
        : new Expr.Infix(left, operator, right);
  }

  private Expr comparison(Expr first) {
    List<Expr> operands = new ArrayList<>(List.of(first));
    List<Operator> operators = new ArrayList<>();
    for (Operator op = infix(); op != null && op.isComparison(); op = infix()) {
      lexer.advance();
      operators.add(op);
      operands.add(expression(op.precedence + 1));
    }
    return new Comparison(operands, operators);
  }

  private Expr operand() {
    String text = lexer.text;
    if (lexer.kind == Lexer.Kind.LITERAL) {
      Expr literal = new Expr.Constant(lexer.literal);
      lexer.advance();
      return literal;
    }
    if (lexer.kind == Lexer.Kind.NAME) {
      return nameAndFields();
    }
    if (lexer.isSymbol("-") || lexer.isSymbol("!") || lexer.isSymbol("~")) {
      lexer.advance();
      return new Expr.Prefix(text.charAt(0), expression(Operator.PREFIX_PRECEDENCE));
    }
    if (lexer.isSymbol("(")) {
      lexer.advance();
      Expr inner = expression(0);
      expect(")");
      return inner;
    }
    throw lexer.error("expected a value");
  }

  private Expr nameAndFields() {
    String word = lexer.text;
    lexer.advance();
    if (word.equals("size") && lexer.isSymbol("(")) {
      return new Expr.Size(operand());
    }
    Expr.Name name = byName.get(word);
    if (name == null) {
      name = new Expr.Name(names.size());
      byName.put(word, name);
      names.add(word);
    }
    Expr result = name;
    while (lexer.kind == Lexer.Kind.FIELD || lexer.isSymbol("[")) {
      String step = lexer.text;
      lexer.advance();
      if (step.equals("[")) {
        result = new Expr.Item(result, expression(0));
        expect("]");
      } else {
        result = new Expr.Field(result, step.substring(1));
      }
      checkDepth(result.depth);
    }
    return result;
  }

  private @Nullable Operator infix() {
    return lexer.kind == Lexer.Kind.SYMBOL ? Operator.of(lexer.text) : null;
  }

  private void expect(String symbol) {
    if (!lexer.isSymbol(symbol)) {
      throw lexer.error("expected \"" + symbol + "\"");
    }
    lexer.advance();
  }

  private void checkDepth(int depth) {
    if (depth > Script.MAX_DEPTH) {
      throw lexer.error("nested more than " + Script.MAX_DEPTH + " deep");
    }
  }
}
