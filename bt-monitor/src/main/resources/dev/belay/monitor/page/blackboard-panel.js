import {byId, hint, html, show} from 'belay/dom.js';
import {valueList} from 'belay/values.js';

/** The entries of each blackboard that has any. */
export function renderBlackboards({run, time}) {
  const boards = run.scopes.map(({name, entries}, index) => {
    const pairs = [...entries]
                      .map(([key, series]) => [key, series.at(time)])
                      .filter(([, value]) => value !== undefined)
                      .sort(([a], [b]) => a.localeCompare(b));
    return pairs.length > 0 && html('div', {}, index > 0 && html('h3', {}, name), valueList(pairs));
  });
  show(byId('blackboard'), boards, !boards.some(Boolean) && hint('It is empty.'));
}
