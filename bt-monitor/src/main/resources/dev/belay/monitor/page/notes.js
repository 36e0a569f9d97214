// The badges on the tree's nodes. Each function yields `[node, tone, text]`.

/** The nodes whose answer has a reason of its own, such as a topic that has gone silent. */
function* reasonNotes({run, states, time}) {
  for (const node of run.nodes) {
    const reason = node.reasons.at(time)?.reason;
    if (reason && !states.get(node).stale) yield [node, 'failure', reason];
  }
}

/**
 * The halt that is opened: each node's place in its order, the rule on the node that applied it,
 * and the leaf that triggered it.
 */
function* haltNotes({states, halt}) {
  const isShown = ({node}) => states.get(node).status === 'HALTED' && !states.get(node).stale;
  const steps = halt?.steps.filter(isShown) ?? [];
  for (const {node, order} of steps) yield [node, 'halted', `halt ${order + 1}`];
  if (!halt?.by || steps.length === 0) return;
  if (halt.trigger) yield [halt.trigger.node, 'halted', 'set off the halt'];
  yield [halt.by, 'halted', halt.rule];
}

function* pauseNotes({run, pauses, time}) {
  for (const pause of pauses) {
    if (pause.isLiveAt(time)) yield [pause.by ?? run.root, 'paused', pause.rule];
  }
}

/** Each TryFinally's latest cleanup. One that did not finish stays until the next. */
function* cleanupNotes({run, states, time}) {
  for (const node of run.nodes) {
    const cleanup = node.cleanups.at(time);
    if (cleanup?.failureAt(time)) {
      yield [cleanup.root, 'failure', 'cleanup did not finish'];
    } else if (cleanup && (cleanup.isLiveAt(time) || !states.get(cleanup.root).stale)) {
      yield [cleanup.root, 'cleanup', `cleanup: ${cleanup.cause}`];
    }
  }
}

/** The `tone` and `text` of each node that has a badge. A later kind of note wins. */
export function notesOf(frame) {
  const notes =
      [...haltNotes(frame), ...reasonNotes(frame), ...pauseNotes(frame), ...cleanupNotes(frame)];
  return new Map(notes.map(([node, tone, text]) => [node, {tone, text}]));
}
