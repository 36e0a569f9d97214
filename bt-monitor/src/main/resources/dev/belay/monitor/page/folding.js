import {isUnderWay} from 'belay/run.js';

const SMALL_TREE = 60;

/**
 * Decides which nodes show their children. A small tree is all open. A large one opens where
 * something is happening. The user's choices override both rules.
 */
export class Folding {
  constructor() {
    this.reset();
  }

  reset() {
    this.chosen = new Map();
    this.allOpen = false;
  }

  choose(node, open) {
    this.chosen.set(node.uid, open);
  }

  openAll() {
    this.chosen.clear();
    this.allOpen = true;
  }

  reveal(node) {
    for (let above = node.parent; above; above = above.parent) this.choose(above, true);
  }

  /** The open nodes, given the ones of interest. */
  openNodes(run, interesting) {
    const wanted = new Set([run.root]);
    for (const node of interesting) {
      for (let above = node; above && !wanted.has(above); above = above.parent) wanted.add(above);
    }
    const all = this.allOpen || run.nodes.length <= SMALL_TREE;
    const isOpen = node => this.chosen.get(node.uid) ?? (all || wanted.has(node));
    return new Set(run.nodes.filter(node => node.children.length > 0 && isOpen(node)));
  }
}

/** The nodes that run or are paused; or else those that explain why nothing does. */
export function interestingNodes({run, states, halt, cleanups, time}) {
  const current = status =>
      run.nodes.filter(node => states.get(node).status === status && !states.get(node).stale);
  const underWay = run.nodes.filter(node => isUnderWay(states.get(node).status));
  if (underWay.length > 0) return underWay;
  const failed = new Set();
  for (const node of current('FAILURE')) {
    if (!node.parent || failed.has(node.parent)) failed.add(node);
  }
  const halted = halt?.steps.map(step => step.node) ?? [];
  const unfinished = cleanups.filter(cleanup => cleanup.failureAt(time)).map(({root}) => root);
  return [...failed, ...halted, ...unfinished.slice(-1)];
}
