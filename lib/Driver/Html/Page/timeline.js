// The stretch of time that all lists of lanes show, and the section that has
// every lane.

const kindNames = {
  compute: 'computing',
  move: 'moving data',
  wait: 'waiting',
  event: 'other',
  missing: 'not known',
  critical: 'critical path'
};
const fewestCycles = 20;

class Timeline {
  lists = new Set();
  swatches = new Map();
  cycles = fewestCycles;
  from = 0;
  isPrinting = false;
  range = html('span', {id: 'range'});

  constructor(groups) {
    this.lanes =
        groups.flatMap(group => group.lanes.map(lane => new Lane(lane, group)));
    for (const group of groups)
      this.cycles = Math.max(this.cycles, group.shift + group.cycles);
    for (const {kind, end} of this.lanes.flatMap(lane => lane.series)) {
      this.cycles = Math.max(this.cycles, end);
      this.swatches.set(kind, html('i', {class: `swatch ${kind}`}));
    }
    this.width = this.cycles;
  }

  show(from, width) {
    this.width = clamp(width, fewestCycles, this.cycles);
    this.from = clamp(from, 0, this.cycles - this.width);
    this.redraw();
    saveSettings();
  }

  showAll() {
    this.show(0, this.cycles);
  }

  /** What is at `share` of the width stays there. */
  zoom(factor, share = 0.5) {
    const width = clamp(this.width * factor, fewestCycles, this.cycles);
    this.show(this.from + (this.width - width) * share, width);
  }

  zoomTo({start, end}) {
    const width = Math.max(3 * (end - start), fewestCycles);
    this.show((start + end - width) / 2, width);
  }

  pan(share) {
    this.show(this.from + this.width * share, this.width);
  }

  redraw() {
    this.range.textContent =
        `cycles ${grouped(this.from)} to ${grouped(this.from + this.width)}`;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (!this.isPrinting) this.draw();
    });
  }

  draw() {
    const colours = new Map([...this.swatches].map(
        ([kind, swatch]) => [kind, getComputedStyle(swatch).backgroundColor]));
    for (const list of this.lists) list.draw(colours, this.isPrinting);
  }

  /** A print has every lane, and waits for no frame. */
  setPrinting(isPrinting) {
    this.isPrinting = isPrinting;
    this.draw();
  }
}

function laneFilter(timeline, list) {
  const words = html('input', {
    type: 'search',
    id: 'filter',
    placeholder: 'Filter lanes',
    'aria-label': 'Filter lanes'
  });
  const critical = html('input', {type: 'checkbox', id: 'only-critical'});
  const count = html('output', {id: 'count'});
  const apply = () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    list.filter(
        lane => wanted.every(word => lane.words.includes(word)) &&
            (!critical.checked || lane.critical));
    const [shown, all] = [list.shownRows().length, timeline.lanes.length];
    count.textContent =
        `${shown < all ? `${grouped(shown)} of ` : ''}${counted(all, 'lane')}`;
    saveSettings();
  };
  words.addEventListener('input', apply);
  critical.addEventListener('input', apply);
  addSetting('filter', () => words.value, text => words.value = text ?? '');
  addSetting('only', () => critical.checked && 'critical', text => {
    critical.checked = text === 'critical' && timeline.swatches.has(text);
    apply();
  });
  return [
    words,
    timeline.swatches.has('critical') &&
        html('label', {}, critical, 'on the critical path'),
    count
  ];
}

/** Gives the timeline, or null if there is none. */
function showTimeline() {
  if (data.timeline.length === 0) return null;
  const timeline = new Timeline(data.timeline);
  const list = new LaneList(timeline, timeline.lanes);
  const zoomIn = () => timeline.zoom(0.5);
  const zoomOut = () => timeline.zoom(2);
  const section = showSection(
      'timeline',
      html(
          'p', {class: 'legend'}, button('Zoom in', zoomIn),
          button('Zoom out', zoomOut), button('All', () => timeline.showAll()),
          timeline.range, laneFilter(timeline, list)),
      html(
          'p', {class: 'legend'},
          Object.entries(kindNames).map(
              ([kind, name]) => timeline.swatches.has(kind) &&
                  html('span', {}, timeline.swatches.get(kind), name)),
          html(
              'span', {},
              'A bar’s height is its share of the cycles in that pixel.')),
      data.alignment &&
          html('p', {class: 'legend', id: 'alignment'}, data.alignment),
      html('div', {}, list.view, list.readout),
      html(
          'p', {class: 'legend hint'},
          'Drag or ← → to move. Ctrl and the wheel, or + − 0, to zoom. ' +
              '↑ ↓ pick a lane, N and P step through its spans, and Z zooms to one.'));
  list.followKeys(section);
  listenForKeys(
      document,
      {'+': zoomIn, '=': zoomIn, '-': zoomOut, '0': () => timeline.showAll()});
  choiceListeners.push(() => list.followChoice());
  addSetting(
      'cycles',
      () => timeline.width < timeline.cycles &&
          [timeline.from, timeline.from + timeline.width]
              .map(Math.round)
              .join('-'),
      text => {
        const [, from, to] =
            /^(\d{1,18})-(\d{1,18})$/.exec(text) ?? [0, 0, timeline.cycles];
        timeline.show(Number(from), to - from);
      });
  return timeline;
}
