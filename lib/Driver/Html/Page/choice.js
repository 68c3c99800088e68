// What is chosen, and what belongs with it. An element that stands for a
// finding, a fifo, a tile, a kernel or the host has that one's key in
// `data-key`.

const findingKey = index => `finding ${index + 1}`;
const fifoKey = name => name ? `fifo ${name}` : null;
const tileKey = tile => tile ? `tile ${coordText(tile)}` : null;
const kernelKey = name => name ? `kernel ${name}` : null;
const hostKey = 'the host';

const related = new Map();
const choiceListeners = [];
let chosen = null;
/** The element that it was chosen with, if any. */
let chosenWith = null;

const fifosOf = array =>
    unique([...array.flows, ...array.tiles.flatMap(tile => tile.buffers)].map(
        each => each.fifo));
const kernelsOf = lane => unique(lane.series.map(series => series.kernel));

/** The keys of all that has a name of its own, by that name. */
const keysByName = new Map([
  ...data.timeline.flatMap(group => group.lanes.flatMap(kernelsOf))
      .map(name => [name, kernelKey(name)]),
  ...data.arrays.flatMap(fifosOf).map(name => [name, fifoKey(name)]),
  ...[...data.timeline.map(group => group.tile),
      ...data.arrays.flatMap(array => array.tiles.map(tile => tile.at))]
      .filter(Boolean)
      .flatMap(
          at => ['core', 'tile', 'at'].map(
              noun => [`${noun} ${coordText(at)}`, tileKey(at)])),
  ...data.timeline.some(group => group.predicted) ?
      [['the firmware', hostKey]] :
      []
]);

const anyName = new RegExp(`(${
        [...keysByName.keys()]
            .sort((a, b) => b.length - a.length)
            .map(name => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
            .join('|') ||
    '(?!)'})(?![\\w$])`);

/** The keys of what a sentence names. */
const keysIn = sentence => sentence.split(anyName)
                               .filter((_, index) => index % 2)
                               .map(name => keysByName.get(name));

/** The sentence, with each name in it ready to be chosen. */
function linked(sentence, attributes = {}) {
  return sentence.split(anyName).map(
      (part, index) => index % 2 ? html(
                                       'span', {
                                         class: 'name',
                                         ...choosable(keysByName.get(part)),
                                         ...attributes
                                       },
                                       part) :
                                   part);
}

function relate(one, other) {
  if (!one || !other) return;
  for (const [from, to] of [[one, other], [other, one]])
    related.set(from, (related.get(from) ?? new Set()).add(to));
}

/** Relates what is on this array, and nothing that is on another. */
function relateAll(array) {
  related.clear();
  const byLine = new Map();
  for (const flow of array.flows)
    for (const tile of [flow.from, ...flow.to])
      relate(fifoKey(flow.fifo), tileKey(tile));
  for (const tile of array.tiles)
    for (const part of [...tile.buffers, ...tile.locks]) {
      relate(fifoKey(part.fifo), tileKey(tile.at));
      byLine.set(part.line, fifoKey(part.fifo) ?? tileKey(tile.at));
    }
  for (const group of data.timeline)
    for (const kernel of group.tile ? group.lanes.flatMap(kernelsOf) : [])
      relate(kernelKey(kernel), tileKey(group.tile));
  findings.forEach((finding, index) => {
    if ((arrayOfFinding.get(findingKey(index)) ?? array) !== array) return;
    const keys = [finding, ...finding.notes].flatMap(
        place => [byLine.get(place.line), ...keysIn(place.message)]);
    for (const agent of data.chains[index] ? agentsOf(data.chains[index]) : [])
      keys.push(tileKey(agent.tile), fifoKey(agent.fifo));
    for (const key of keys) relate(findingKey(index), key);
  });
}

/** The attributes of an element that can be chosen. */
function choosable(key) {
  return key ?
      {'data-key': key, role: 'button', tabindex: 0, 'aria-pressed': 'false'} :
      {};
}

function highlight() {
  const others = related.get(chosen) ?? new Set();
  for (const element of document.querySelectorAll('[data-key]')) {
    const key = element.getAttribute('data-key');
    element.classList.toggle('lit', key === chosen || others.has(key));
    element.classList.toggle('chosen', key === chosen);
    if (element.hasAttribute('aria-pressed'))
      element.setAttribute('aria-pressed', key === chosen);
  }
  document.body.classList.toggle('choosing', chosen !== null);
  document.getElementById('chosen').textContent =
      chosen ? `Chosen: ${chosen}` : '';
}

function choose(key) {
  chosen = key;
  choiceListeners.forEach(listener => listener());
  highlight();
  saveSettings();
}

/** Choosing a thing again lets go of it. */
function chooseWith(element) {
  const key = element.getAttribute('data-key');
  if (!element.closest('#details')) chosenWith = element;
  choose(key === chosen ? null : key);
}

function restoreChoice(key) {
  const exists = [...document.querySelectorAll('[data-key]')].some(
      element => element.getAttribute('data-key') === key);
  choose(exists ? key : null);
}

document.addEventListener('click', event => {
  const target = event.target.closest('[aria-pressed]');
  if (target) chooseWith(target);
});

document.addEventListener('keydown', event => {
  if (event.key === 'Escape') {
    choose(null);
  } else if (
      (event.key === 'Enter' || event.key === ' ') &&
      event.target.matches('[aria-pressed]')) {
    event.preventDefault();
    chooseWith(event.target);
    focusDetails();
  }
});
