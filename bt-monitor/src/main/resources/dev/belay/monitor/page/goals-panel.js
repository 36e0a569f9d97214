import {byId, chip, hint, html, show} from 'belay/dom.js';
import {count, duration, fieldsOf} from 'belay/format.js';
import {nodeLink, valueList} from 'belay/values.js';

function goalCard(goal, frame) {
  const {run, trace} = frame;
  const time = goal.isInDoubt() ? trace.now : frame.time;
  const {phase, label} = goal.stateIn({...frame, time});
  const name =
      goal.node && goal.runNumber === run.number ? nodeLink(goal.node) : html('b', {}, goal.name);
  const facts = [goal.place, duration(time - goal.first.start)];
  if (goal.updated) facts.push(count(goal.updateNumber, 'update'));
  // A server may give the feedback of an update only later.
  const feedback = goal.feedback.at(time) ?? goal.updated?.feedback.at(time) ?? {};
  return html(
      'article', {class: 'goal'}, html('header', {}, name, chip(phase, label)),
      html('div', {class: 'times'}, facts.join(' · ')), valueList(fieldsOf(feedback)));
}

/** The goals that are live, with their newest feedback; and at any time, those in doubt now. */
export function renderGoals(frame) {
  const inDoubt = frame.trace.openGoals().filter(goal => goal.isInDoubt());
  const live = [...new Set([...inDoubt, ...frame.goals.filter(goal => goal.isLiveAt(frame.time))])];
  byId('goal-count').textContent = live.length || '';
  show(
      byId('goals'), live.map(goal => goalCard(goal, frame)),
      live.length === 0 && hint('No goal is live.'));
}
