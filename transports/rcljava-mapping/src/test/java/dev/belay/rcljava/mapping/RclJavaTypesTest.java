package dev.belay.rcljava.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.action.Count_Feedback;
import demo.action.Count_Goal;
import demo.action.Count_Result;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RclJavaTypesTest {
  private final ActionType<Count_Goal, Count_Feedback, Count_Result> type =
      RclJavaTypes.action(Count_Goal.class, Count_Feedback.class, Count_Result.class);

  @TempDir Path folder;

  private ActionLayout layout(String goal) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("action")).resolve("Count.action"),
        goal + "\n---\nint32 total\n---\nint32 progress");
    return Interfaces.bundled(Distro.JAZZY).withPackage("demo", folder).action(type.name());
  }

  @Test
  void anApplicationsOwnMessagesGoInAndComeOut() throws IOException {
    ActionLayout layout = layout("int32 order");
    Count_Goal goal = new Count_Goal();
    goal.order = 7;

    assertThat(type.goal().toMessage(goal, layout.goal()).getInt("order")).isEqualTo(7);
    assertThat(type.result().fromMessage(layout.result().defaults().with("total", 9)).total)
        .isEqualTo(9);
    assertThat(type)
        .isEqualTo(RclJavaTypes.action(Count_Goal.class, Count_Feedback.class, Count_Result.class));
  }

  @Test
  void aClassOfAnotherDefinitionOrTypeIsRefused() throws IOException {
    ActionLayout layout = layout("int64 order");

    assertThatThrownBy(() -> type.goal().toMessage(new Count_Goal(), layout.goal()))
        .isInstanceOf(FieldException.class)
        .hasMessageContaining("another definition");
    assertThatThrownBy(() -> type.result().fromMessage(layout.feedback().defaults()))
        .isInstanceOf(FieldException.class)
        .hasMessageContaining("expected a demo/action/Count_Result");
  }

  @Test
  void theClassesMustBeTheRightParts() {
    assertThatThrownBy(
            () -> RclJavaTypes.action(Count_Goal.class, Count_Result.class, Count_Feedback.class))
        .hasMessage("demo.action.Count_Result is not the Feedback of demo/action/Count");
    assertThatThrownBy(() -> RclJavaTypes.service(Count_Goal.class, Count_Result.class))
        .hasMessageContaining("is not the Request");
    assertThatThrownBy(() -> RclJavaTypes.message(String.class))
        .hasMessageContaining("not a class that rcljava has generated");
  }
}
