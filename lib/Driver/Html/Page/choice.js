// What is chosen, and what belongs with it. An element that stands for a
// finding, a fifo or a tile has that one's key in `data-key`.

const findingKey = index => `finding ${index + 1}`;
const fifoKey = name => name ? `fifo ${name}` : null;
const tileKey = tile => tile ? `tile ${coordText(tile)}` : null;

const related = new Map();
const choiceListeners = [];
let chosen = null;

function relate(one, other) {
  if (!one || !other) return;
  for (const [from, to] of [[one, other], [other, one]])
    related.set(from, (related.get(from) ?? new Set()).add(to));
}

const fifoNames =
    [...new Set(data.array?.flows.map(flow => flow.fifo))].filter(Boolean);

/** The keys of the fifos and tiles that a sentence names. */
function keysIn(sentence) {
  const fifos = fifoNames.filter(
      name => sentence.split(name).slice(1).some(rest => !/^[\w$]/.test(rest)));
  const tiles = [...sentence.matchAll(/(?:core|tile) (\(\d+, \d+\))/g)];
  return [...fifos.map(fifoKey), ...tiles.map(match => `tile ${match[1]}`)];
}

function relateAll() {
  const byLine = new Map();
  for (const flow of data.array?.flows ?? [])
    for (const tile of [flow.from, ...flow.to])
      relate(fifoKey(flow.fifo), tileKey(tile));
  for (const tile of data.array?.tiles ?? [])
    for (const part of [...tile.buffers, ...tile.locks]) {
      relate(fifoKey(part.fifo), tileKey(tile.at));
      byLine.set(part.line, fifoKey(part.fifo) ?? tileKey(tile.at));
    }
  findings.forEach((finding, index) => {
    const keys = [finding, ...finding.notes].flatMap(
        place => [byLine.get(place.line), ...keysIn(place.message)]);
    for (const party of data.array?.chains[index] ?? [])
      keys.push(tileKey(party.tile), fifoKey(party.fifo));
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
  chosen = key === chosen ? null : key;
  choiceListeners.forEach(listener => listener());
  highlight();
}

document.addEventListener('click', event => {
  const target = event.target.closest('[aria-pressed]');
  if (target) choose(target.getAttribute('data-key'));
});

document.addEventListener('keydown', event => {
  if (event.key === 'Escape') {
    choose(null);
  } else if (
      (event.key === 'Enter' || event.key === ' ') &&
      event.target.matches('[aria-pressed]')) {
    event.preventDefault();
    choose(event.target.getAttribute('data-key'));
  }
});
