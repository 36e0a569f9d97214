package dev.belay.msg;

import dev.belay.msg.definition.Definition;
import dev.belay.msg.definition.TypeName;
import java.util.List;

/** Layouts from text, whose nested types are Jazzy's. */
final class Definitions {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);

  private Definitions() {}

  static MessageLayout message(String text) {
    return parse("msg", text).get(0);
  }

  static List<MessageLayout> parse(String kind, String text) {
    Definition definition = new Definition(new TypeName("demo", kind, "T"), "T." + kind, text);
    return new DefinitionParser(definition, name -> JAZZY.message(name.toString())).parse();
  }
}
