import {Call} from 'belay/goal.js';
import {Series} from 'belay/series.js';
import {Cleanup, Pause} from 'belay/span.js';
import {Tally} from 'belay/tally.js';

/** To the engine a paused node is RUNNING. The page gives it a status of its own. */
export function isUnderWay(status) {
  return status === 'RUNNING' || status === 'PAUSED';
}

/** One instance of a tree, and what happened to it. */
export class Run {
  constructor(header) {
    this.number = header.run;
    this.id = header.id;
    this.started = header.started;
    this.start = header.t;
    this.lastEvent = header.t;
    this.scopes = header.scopes.map(name => ({name, entries: new Map()}));
    this.halts = new Map();
    this.pauses = new Map();
    this.cleanups = new Map();
    this.calls = new Map();
    this.failures = [];
    this.endings = new Series();
    this.changes = 0;
    this.byUid = new Map();
    this.nodes = header.nodes.map(description => this.adopt(description, header.types));
    this.root = this.nodes[0];
    [...this.nodes].reverse().forEach(node => node.parent && (node.parent.size += node.size));
  }

  adopt(description, types) {
    const parent = this.node(description.parent);
    const node = {
      ...description,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      children: [],
      size: 1,
      declaredPorts: types.find(type => type.id === description.type)?.ports ?? [],
      // Resets to IDLE are left out, so that a node goes on showing how it ended.
      statuses: new Series(),
      // For each status, its number among the run's changes, and the number of the change that last
      // ended the node.
      changes: [],
      lastEnd: 0,
      pauses: new Series(),
      cleanups: new Series(),
      // Why it gives the result that it gives, where it has said so.
      reasons: new Series(),
      tally: new Tally(),
    };
    parent?.children.push(node);
    this.byUid.set(node.uid, node);
    return node;
  }

  node(uid) {
    return this.byUid.get(uid);
  }

  touch(time) {
    this.lastEvent = Math.max(this.lastEvent, time);
  }

  isOver() {
    return this.endings.last() !== undefined;
  }

  add(event) {
    const node = this.node(event.node);
    switch (event.event) {
      case 'status':
        if (this.isOver() && event.to !== 'IDLE') this.endings.add(event.t, undefined);
        node.tally.transition(node, event);
        this.setStatus(node, event.t, event.to);
        break;
      case 'statuses':
        this.nodes.forEach((each, index) => {
          const status = event.statuses[index];
          if (status === 'RUNNING' && each.statuses.last() === 'PAUSED') return;
          each.tally.enter(event.t, status);
          this.setStatus(each, event.t, status);
        });
        break;
      case 'halt':
        this.addHalt(node, event);
        break;
      case 'pause':
        this.addPause(node, event);
        break;
      case 'resume':
        node.pauses.last()?.close(event.t, 'paused', 'resumed');
        node.tally.enter(event.t, 'RUNNING');
        this.setStatus(node, event.t, 'RUNNING');
        break;
      case 'cleanup':
        this.cleanupOf(node, event);
        break;
      case 'cleanup_end':
        this.cleanupOf(node, event).finish(event);
        break;
      case 'blackboard': {
        const {entries} = this.scopes[event.scope];
        if (!entries.has(event.key)) entries.set(event.key, new Series());
        entries.get(event.key).add(event.t, event.value);
        break;
      }
      case 'call':
        if (event.step === 'sent') this.calls.set(event.call, new Call(event, this));
        this.calls.get(event.call)?.add(event);
        break;
      case 'error':
        this.failures.push({...event, node, reason: `${event.hook} threw`});
        break;
      case 'failure':
        this.failures.push({...event, node});
        break;
      case 'reason':
        node.reasons.add(event.t, event.message === undefined ? undefined : event);
        if (event.message !== undefined) this.failures.push({...event, node});
        break;
      case 'end':
        if (!this.isOver()) this.endings.add(event.t, event.status);
        break;
      default:
        return;
    }
    this.touch(event.t);
  }

  setStatus(node, time, status) {
    if (status === 'IDLE' && !isUnderWay(node.statuses.last())) return;
    if (node.statuses.last() === 'PAUSED') node.pauses.last().close(time, 'halted', 'halted');
    node.statuses.add(time, status);
    node.changes.push({number: ++this.changes, endBefore: node.lastEnd});
    if (!isUnderWay(status)) node.lastEnd = this.changes;
  }

  triggerOf({trigger}) {
    return trigger && {...trigger, node: this.node(trigger.node)};
  }

  addHalt(node, event) {
    node.tally.halted(node, event);
    this.setStatus(node, event.t, 'HALTED');
    if (!this.halts.has(event.halt)) {
      const {halt: id, t: start, rule} = event;
      this.halts.set(
          id,
          {id, start, rule, by: this.node(event.by), trigger: this.triggerOf(event), steps: []});
    }
    this.halts.get(event.halt).steps.push({node, order: event.order, goals: event.goals ?? []});
  }

  addPause(node, event) {
    node.tally.paused(event);
    this.setStatus(node, event.t, 'PAUSED');
    if (!this.pauses.has(event.pause)) {
      this.pauses.set(event.pause, new Pause(event, this.node(event.by), this.triggerOf(event)));
    }
    const pause = this.pauses.get(event.pause);
    pause.steps.push({node, order: event.order, goals: event.goals ?? []});
    node.pauses.add(event.t, pause);
  }

  /** A summary may have a cleanup's end without its beginning. */
  cleanupOf(node, event) {
    if (!this.cleanups.has(event.cleanup)) {
      const cleanup = new Cleanup(event, node);
      this.cleanups.set(cleanup.id, cleanup);
      node.cleanups.add(event.t, cleanup);
    }
    return this.cleanups.get(event.cleanup);
  }

  /** The halts, pauses and cleanups that have begun by a time. */
  historyUntil(time) {
    const begun = all => [...all.values()].filter(each => each.start <= time);
    return {halts: begun(this.halts), pauses: begun(this.pauses), cleanups: begun(this.cleanups)};
  }

  /** The status of the whole run at a time. Its cleanups may outlast its root. */
  standingAt(time) {
    const status = this.endings.at(time) ?? this.root.statuses.at(time) ?? 'IDLE';
    if (this.endings.at(time) || isUnderWay(status)) return status;
    const {pauses, cleanups} = this.historyUntil(time);
    if (pauses.some(pause => !pause.by && pause.isLiveAt(time))) return 'PAUSED';
    return cleanups.some(cleanup => cleanup.isLiveAt(time)) ? 'CLEANING UP' : status;
  }

  /**
   * Each node's status at a time. It is stale if it dates from an earlier round of an ancestor, as
   * in the last pass of a loop.
   */
  statusesAt(time) {
    const states = new Map();
    for (const node of this.nodes) {
      const index = node.statuses.indexAt(time);
      const status = node.statuses.values[index] ?? 'IDLE';
      const inherited = states.get(node.parent)?.roundBegan ?? 0;
      const change = node.changes[index];
      states.set(node, {
        status,
        stale: !isUnderWay(status) && change?.number < inherited,
        roundBegan: Math.max(inherited, change?.endBefore ?? 0),
      });
    }
    return states;
  }
}
