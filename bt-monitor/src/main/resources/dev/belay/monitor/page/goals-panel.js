import {byId, chip, hint, html, show} from 'belay/dom.js';
import {duration, fieldsOf} from 'belay/format.js';
import {nodeLink, valueList} from 'belay/values.js';

function goalCard(goal, {run, time}) {
  const {phase, label} = goal.states.at(time);
  const name =
      goal.node && goal.runNumber === run.number ? nodeLink(goal.node) : html('b', {}, goal.name);
  return html(
      'article', {class: 'goal'}, html('header', {}, name, chip(phase, label)),
      html('div', {class: 'times'}, `${goal.place} · ${duration(time - goal.start)}`),
      valueList(fieldsOf(goal.feedback.at(time) ?? {})));
}

/** The goals that are live, with their newest feedback. */
export function renderGoals(frame) {
  const live = frame.goals.filter(goal => goal.isLiveAt(frame.time));
  byId('goal-count').textContent = live.length || '';
  show(
      byId('goals'), live.map(goal => goalCard(goal, frame)),
      live.length === 0 && hint('No goal is live.'));
}
