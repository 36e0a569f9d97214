// The badges on the tree's nodes. Each function yields `[node, tone, text]`.

/** The latest halt: each node's place in its order, and the rule on the node that applied it. */
function* haltNotes({states, halts}) {
  const halt = halts.at(-1);
  const isShown = ({node}) => states.get(node).status === 'HALTED' && !states.get(node).stale;
  const steps = halt?.steps.filter(isShown) ?? [];
  for (const {node, order} of steps) yield [node, 'halted', `halt ${order + 1}`];
  if (halt?.by && steps.length > 0) yield [halt.by, 'halted', halt.rule];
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
  const notes = [...haltNotes(frame), ...pauseNotes(frame), ...cleanupNotes(frame)];
  return new Map(notes.map(([node, tone, text]) => [node, {tone, text}]));
}
