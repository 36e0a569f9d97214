package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controls, decorators and conditions that need no robot, tick by tick. */
class FlowTest {
  private final Scripted scripted = new Scripted();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <PipelineSequence>[a RSR][b RRS]</PipelineSequence>                  | a:R ab:R ab:R abA:S a:R
          <PipelineSequence>[a SF][b R]</PipelineSequence>                     | ab:R aB:F
          <PipelineSequence>[a K][b K]</PipelineSequence>                      | ab:K
          <PipelineSequence>[a K][b S]</PipelineSequence>                      | ab:S
          <RecoveryNode number_of_retries='2'>[a F][b S]</RecoveryNode>        | ababa:F ababa:F
          <RecoveryNode>[a RFS][b RS]</RecoveryNode>                           | a:R ab:R ba:S
          <RecoveryNode number_of_retries='3'>[a F][b F]</RecoveryNode>        | ab:F ab:F
          <RecoveryNode number_of_retries='0'>[a F][b S]</RecoveryNode>        | a:F
          <RecoveryNode number_of_retries='-1'>[a FFFS][b S]</RecoveryNode>    | abababa:S
          <RecoveryNode>[a KF][b K]</RecoveryNode>                             | a:K ab:F
          <RoundRobin>[a S][b S][c S]</RoundRobin>                             | a:S b:S c:S a:S
          <RoundRobin>[a SF][b RF][c F]</RoundRobin>                           | a:S b:R bca:F abc:F
          <RoundRobin>[a F][b K][c S]</RoundRobin>                             | abc:S abc:S
          <RoundRobin>[a K][b K]</RoundRobin>                                  | ab:K
          <PipelineSequence><RateController hz='4'>[a RS]</RateController>[b R]</PipelineSequence> | a:R ab:R b:R b:R ab:R b:R
          <RateController hz='1'>[a S]</RateController>                        | a:S a:S
          <PipelineSequence><ForceSuccess><SingleTrigger>[a S]</SingleTrigger></ForceSuccess>[b R]</PipelineSequence> | ab:R ab:R
          <PipelineSequence><SingleTrigger>[a RS]</SingleTrigger>[b R]</PipelineSequence> | a:R ab:R B:F ab:R
          <ReactiveFallback><TimeExpired seconds='0.25'/>[a R]</ReactiveFallback> | a:R a:R a:R A:S a:R
          <GlobalUpdatedGoal/>                                                 | :S :F :F
          <PathExpiringTimer seconds='0.2' path='{path}'/>                     | :F :F :S :F :S
          <WouldAControllerRecoveryHelp error_code='105'/>                     | :S
          <WouldAControllerRecoveryHelp error_code='103'/>                     | :F
          <WouldAPlannerRecoveryHelp error_code='308'/>                        | :S
          <WouldAPlannerRecoveryHelp error_code='{unset}'/>                    | :F
          <WouldASmootherRecoveryHelp error_code='503'/>                       | :S
          <AreErrorCodesPresent error_code='7' error_codes_to_check='6;7'/>    | :S
          <AreErrorCodesPresent error_code='8' error_codes_to_check='6;7'/>    | :F
          """)
  void ticksAsNav2Does(String xml, String expected) {
    assertThat(scripted.ticks(scripted.tree(xml), expected.split(" ", -1).length))
        .isEqualTo(expected);
  }

  @Test
  void aHaltRewindsTheControls() {
    Tree tree =
        scripted.tree("<RecoveryNode>[a F]<RoundRobin>[b F][c R]</RoundRobin></RecoveryNode>");
    assertThat(scripted.ticks(tree, 2)).isEqualTo("abc:R c:R");

    tree.halt();

    assertThat(scripted.ticks(tree, 1)).isEqualTo("abc:R");
  }

  @Test
  void endlessRetriesThatTakeNoTimeStillEndTheTick() {
    Tree tree = scripted.tree("<RecoveryNode number_of_retries='-1'>[a F][b S]</RecoveryNode>");

    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
  }

  @Test
  void aRateGoesOnWhenTimeJumpsBack() {
    scripted.nanos = 1_000_000_000_000L;
    Tree tree =
        scripted.tree(
            "<PipelineSequence><RateController hz='5'>[a S]</RateController>[b R]</PipelineSequence>");
    assertThat(scripted.ticks(tree, 1)).isEqualTo("ab:R");

    scripted.nanos = 0;

    assertThat(scripted.ticks(tree, 3)).isEqualTo("b:R b:R ab:R");
  }

  @Test
  void aGoalThatChangesWhileThePlannerRunsIsPlannedNext() {
    Tree tree =
        scripted.tree(
            "<PipelineSequence><GoalUpdatedController>[a RS]</GoalUpdatedController>[b R]</PipelineSequence>");
    assertThat(scripted.ticks(tree, 1)).isEqualTo("a:R");

    tree.blackboard().set("goal", "1;2;3");

    assertThat(scripted.ticks(tree, 3)).isEqualTo("ab:R ab:R b:R");
  }

  @Test
  void goalUpdatedSeesOnlyChangesSinceItsBranchStarted() {
    Tree tree =
        scripted.tree(
            "<Sequence>[a RRSRRS]<ReactiveFallback><GoalUpdated/>[b R]</ReactiveFallback></Sequence>");
    assertThat(scripted.ticks(tree, 4)).isEqualTo("a:R a:R ab:R b:R");
    tree.blackboard().set("goal", "1;0;0");
    assertThat(scripted.ticks(tree, 2)).isEqualTo("B:S a:R");

    tree.blackboard().set("goal", "2;0;0");

    assertThat(scripted.ticks(tree, 3)).isEqualTo("a:R ab:R b:R");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <RecoveryNode>[a S]</RecoveryNode>            | 2
          <RateController hz='-1'>[a S]</RateController> | hz must be 0 or above
          """)
  void refusesAtLoadWhatCouldNeverRun(String xml, String cause) {
    assertThatThrownBy(() -> scripted.tree(xml))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(cause);
  }
}
