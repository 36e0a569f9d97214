/** One node's figures over a whole run. */
export class Tally {
  constructor() {
    this.runs = 0;
    this.successes = 0;
    this.failures = 0;
    this.halts = 0;
    this.pauses = 0;
    // The time in each status until the latest change.
    this.times = {};
    this.latest = {status: 'IDLE', time: 0};
    // How often the parent failed, or was halted, while this node was its current child.
    this.failedParent = 0;
    this.haltedParent = 0;
    this.lastFailedChild = undefined;
    this.lastHalt = undefined;
  }

  transition(node, {t, from, to}) {
    this.enter(t, to);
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
  enter(time, status) {
    this.times[this.latest.status] = this.timeIn(this.latest.status, time);
    this.latest = {status, time};
  }

  paused({t}) {
    this.pauses++;
    this.enter(t, 'PAUSED');
  }

  halted(node, {halt}) {
    this.halts++;
    this.lastHalt = halt;
    for (const child of node.children) {
      if (child.tally.lastHalt === halt) child.tally.haltedParent++;
    }
  }

  timeIn(status, now) {
    return (this.times[status] ?? 0) + (status === this.latest.status ? now - this.latest.time : 0);
  }
}
