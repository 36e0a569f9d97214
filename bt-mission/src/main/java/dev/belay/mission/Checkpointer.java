package dev.belay.mission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import dev.belay.core.Cleanup;
import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.Progress;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.internal.Saves;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Captures a tree's progress at the end of each tick that asks for it. Another thread writes it.
 */
final class Checkpointer implements TreeObserver, Saves.Saver {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpointer.class);

  /** What is to be written, and who waits for that. */
  private record Save(
      SavedMission.Stage stage,
      Progress progress,
      @Nullable Progress retry,
      List<String> laterCleanups,
      List<CompletableFuture<Optional<String>>> waiting) {}

  private final Tree tree;
  private final CheckpointFile file;
  private final SavedMission format;
  private final Executor writer;
  private volatile boolean wanted;

  /** A save that the writer has not taken yet. A later one takes its place. */
  private final AtomicReference<@Nullable Save> queued = new AtomicReference<>();

  // Only the ticking thread uses the remaining fields.
  private final List<CompletableFuture<Optional<String>>> waiting = new ArrayList<>();
  private final Set<Cleanup> cleanups = new HashSet<>();
  private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
  private boolean workActs;
  private boolean ended;

  /** The last progress at which the work, and not a cleanup, was about to act. */
  private @Nullable Progress lastStep;

  private final Set<String> cleanupsSinceLastStep = new LinkedHashSet<>();
  private @Nullable Progress latest;
  private final Set<String> cleanupsSinceLatest = new LinkedHashSet<>();

  /** Where the work stood, if {@link #latest} is in the cleanup after its failure. */
  private @Nullable Progress beforeFailure;

  private Checkpointer(Tree tree, CheckpointFile file, SavedMission format, Executor writer) {
    this.tree = tree;
    this.file = file;
    this.format = format;
    this.writer = writer;
  }

  /**
   * Restores a tree that has not been ticked, if that is asked for, and keeps its checkpoint until
   * it is closed.
   *
   * @throws CheckpointException if the checkpoint is refused
   */
  static void attach(Tree tree, Checkpoint checkpoint, Interfaces interfaces, Executor writer) {
    CheckpointFile file = CheckpointFile.open(checkpoint.file());
    boolean attached = false;
    try {
      var keeper = new Checkpointer(tree, file, new SavedMission(tree, interfaces), writer);
      if (checkpoint.resumes()) {
        keeper.resume();
      } else {
        keeper.begin();
      }
      Saves.of(tree.root().config()).keepWith(keeper);
      tree.addObserver(keeper);
      attached = true;
    } catch (IllegalArgumentException e) {
      throw file.refusal(String.valueOf(e.getMessage()));
    } catch (IllegalStateException e) {
      throw file.refusal("cannot be saved for this tree: " + e.getMessage());
    } finally {
      if (!attached) {
        file.close();
      }
    }
  }

  private void begin() {
    if (file.read().map(SavedMission::stageOf).equals(Optional.of(SavedMission.Stage.UNFINISHED))) {
      throw file.refusal(
          "holds unfinished work; resume it, or delete it to start from the beginning");
    }
    file.write(
        format.write(SavedMission.Stage.NOT_STARTED, format.first(), /* retry= */ null, List.of()));
  }

  private void resume() {
    JsonObject content =
        file.read()
            .orElseThrow(
                () -> file.refusal("does not exist or is empty, so there is nothing to resume"));
    if (SavedMission.stageOf(content) == SavedMission.Stage.FINISHED) {
      throw file.refusal("is from a mission that has succeeded, so there is nothing to resume");
    }
    Progress progress = format.read(content);
    tree.restore(progress);
    if (SavedMission.stageOf(content) == SavedMission.Stage.UNFINISHED) {
      lastStep = format.readRetry(content).orElse(progress);
      cleanupsSinceLastStep.addAll(SavedMission.laterCleanups(content));
    }
    for (String cleanup : SavedMission.laterCleanups(content)) {
      LOG.warn(
          "{} has run since the checkpoint, and the work resumes from the step before that cleanup",
          cleanup);
    }
  }

  @Override
  public CompletableFuture<Optional<String>> saveBefore(Node actor) {
    if (ended) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    var saved = new CompletableFuture<Optional<String>>();
    waiting.add(saved);
    wanted = true;
    boolean cleansUp = cleanups.stream().anyMatch(cleanup -> cleanup.includes(actor));
    workActs |= !cleansUp;
    // A cleanup runs even if the save fails: a full disk must not leave the arm extended.
    CompletableFuture<Optional<String>> verdict =
        saved.thenApply(failure -> failure.filter(why -> !cleansUp));
    var unused = verdict.thenRun(tree::wake);
    return verdict;
  }

  @Override
  public void saveSoon() {
    wanted = true;
  }

  @Override
  public void onPause(Node node, HaltCause cause) {
    wanted = true;
  }

  @Override
  public void onCleanupBegin(Cleanup cleanup) {
    cleanups.add(cleanup);
  }

  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    cleanups.remove(cleanup);
    String name = "the cleanup of " + cleanup.node();
    cleanupsSinceLastStep.add(name);
    cleanupsSinceLatest.add(name);
    wanted = true;
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    ended = true;
  }

  @Override
  public void onTickEnd(Status status) {
    if (ended || status == Status.IDLE) {
      // A halt resets the tree, and the checkpoint stays where the work stood.
      ended = true;
      if (wanted && latest != null) {
        submit(SavedMission.Stage.UNFINISHED, latest, cleanupsSinceLatest);
      }
      waiting.forEach(saved -> saved.complete(Optional.empty()));
      waiting.clear();
    } else if (status != Status.RUNNING) {
      ended = true;
      latest = null;
      beforeFailure = null;
      if (status != Status.FAILURE) {
        submit(SavedMission.Stage.FINISHED, tree.progress(), Set.of());
      }
      // The tree has moved on since the failing step, so save that step as the place to retry.
      else if (lastStep != null) {
        submit(SavedMission.Stage.UNFINISHED, lastStep, cleanupsSinceLastStep);
      } else {
        submit(SavedMission.Stage.NOT_STARTED, format.first(), Set.of());
      }
    } else if (wanted) {
      saveProgress();
    }
  }

  private void saveProgress() {
    try {
      latest = tree.progress();
    } catch (RuntimeException e) {
      wanted = false;
      tell(List.copyOf(waiting), Optional.of("the progress cannot be saved: " + e));
      waiting.clear();
      return;
    }
    cleanupsSinceLatest.clear();
    if (workActs) {
      workActs = false;
      lastStep = latest;
      cleanupsSinceLastStep.clear();
    }
    boolean workFailed =
        cleanups.stream().anyMatch(cleanup -> cleanup.cause() == Cleanup.Cause.FAILURE);
    beforeFailure = workFailed ? requireNonNullElse(lastStep, format.first()) : null;
    submit(SavedMission.Stage.UNFINISHED, latest, Set.of());
  }

  private void submit(SavedMission.Stage stage, Progress progress, Set<String> laterCleanups) {
    wanted = false;
    Save replaced =
        queued.getAndUpdate(
            earlier ->
                new Save(
                    stage,
                    progress,
                    beforeFailure,
                    List.copyOf(laterCleanups),
                    Stream.concat(
                            waiting.stream(),
                            earlier == null ? Stream.empty() : earlier.waiting().stream())
                        .toList()));
    waiting.clear();
    if (replaced == null) {
      written = written.thenRunAsync(this::writeQueued, writer);
    }
  }

  private void writeQueued() {
    Save save = requireNonNull(queued.getAndSet(null));
    Optional<String> failure = Optional.empty();
    try {
      file.write(format.write(save.stage(), save.progress(), save.retry(), save.laterCleanups()));
    } catch (CheckpointException e) {
      failure = Optional.of(String.valueOf(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      failure =
          Optional.of(
              String.valueOf(
                  file.refusal(
                          e instanceof IllegalArgumentException
                              ? String.valueOf(e.getMessage())
                              : "cannot be written: " + e)
                      .getMessage()));
    }
    tell(save.waiting(), failure);
  }

  private static void tell(
      List<CompletableFuture<Optional<String>>> waiting, Optional<String> failure) {
    if (waiting.isEmpty()) {
      failure.ifPresent(why -> LOG.warn("{}", why));
    }
    waiting.forEach(saved -> saved.complete(failure));
  }

  @Override
  public void onClosed() {
    written.join();
    file.close();
  }
}
