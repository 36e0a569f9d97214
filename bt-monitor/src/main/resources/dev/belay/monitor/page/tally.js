/** One node's figures over a whole run. */
export class Tally {
  constructor() {
    this.runs = 0;
    this.successes = 0;
    this.failures = 0;
    this.halts = 0;
    this.spent = 0;
    this.runningSince = undefined;
    // How often the parent failed, or was halted, while this node was its current child.
    this.failedParent = 0;
    this.haltedParent = 0;
    this.lastFailedChild = undefined;
    this.lastHalt = undefined;
  }

  transition(node, {t, from, to}) {
    this.resume(t, to);
    if (from !== 'RUNNING' && to !== 'IDLE') this.runs++;
    if (to === 'SUCCESS') this.successes++;
    if (to === 'FAILURE') {
      this.failures++;
      if (this.lastFailedChild) this.lastFailedChild.tally.failedParent++;
      if (node.parent) node.parent.tally.lastFailedChild = node;
    }
    if (to !== 'RUNNING') this.lastFailedChild = undefined;
  }

  /** Takes a status as given, without counting it. */
  resume(time, status) {
    this.spent = this.timeSpent(time);
    this.runningSince = status === 'RUNNING' ? time : undefined;
  }

  halted(node, {halt}) {
    this.halts++;
    this.lastHalt = halt;
    for (const child of node.children) {
      if (child.tally.lastHalt === halt) child.tally.haltedParent++;
    }
  }

  timeSpent(now) {
    return this.spent + (now - (this.runningSince ?? now));
  }
}
