import {Series} from 'belay/series.js';
import {Tally} from 'belay/tally.js';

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
      changeNumbers: [],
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
          each.tally.resume(event.t, event.statuses[index]);
          this.setStatus(each, event.t, event.statuses[index]);
        });
        break;
      case 'halt':
        this.addHalt(node, event);
        break;
      case 'blackboard': {
        const {entries} = this.scopes[event.scope];
        if (!entries.has(event.key)) entries.set(event.key, new Series());
        entries.get(event.key).add(event.t, event.value);
        break;
      }
      case 'error':
      case 'failure':
        this.failures.push({...event, node, reason: event.reason ?? `${event.hook} threw`});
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
    if (status === 'IDLE' && node.statuses.last() !== 'RUNNING') return;
    node.statuses.add(time, status);
    node.changeNumbers.push(++this.changes);
  }

  addHalt(node, event) {
    node.tally.halted(node, event);
    this.setStatus(node, event.t, 'HALTED');
    if (!this.halts.has(event.halt)) {
      const {halt: id, t: start, rule} = event;
      this.halts.set(id, {id, start, rule, by: this.node(event.by), steps: []});
    }
    this.halts.get(event.halt).steps.push({node, order: event.order, goals: event.goals ?? []});
  }

  haltsUntil(time) {
    return [...this.halts.values()].filter(halt => halt.start <= time);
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
      const lastEnd = node.statuses.values[index - 1] === 'RUNNING' ? index - 2 : index - 1;
      states.set(node, {
        status,
        stale: status !== 'RUNNING' && node.changeNumbers[index] < inherited,
        roundBegan: Math.max(inherited, node.changeNumbers[lastEnd] ?? 0),
      });
    }
    return states;
  }
}
