// One device at a time as a grid with its flows, and beside it a hang's chain
// of waits or a tile that does not fit.

const hostHeight = 30;
const hostGap = 26;

const arrays = data.arrays.filter(array => array.tiles.length > 0);
const arrayOfFinding = new Map(arrays.flatMap(
    array => array.findings.map(index => [findingKey(index), array])));
const firstArray =
    findings.map((_, index) => arrayOfFinding.get(findingKey(index)))
        .find(Boolean) ??
    arrays[0];
let shownArray = null;

function tileView(at, tile, [x, y]) {
  const share = tile?.limits.bytes ? bytesUsed(tile) / tile.limits.bytes : null;
  const bar = (style, width) =>
      svg('rect', {class: style, x: 8, y: 24, width, height: 4, rx: 2});
  return svg(
      'g', {
        class: `tile ${
            !tile         ? 'unused' :
                tile.fits ? '' :
                            'overfull'}`,
        transform: `translate(${x} ${y})`,
        ...choosable(tile && tileKey(at))
      },
      svg('rect', {class: 'box', width: tileWidth, height: tileHeight, rx: 6}),
      svg('text', {x: 8, y: 17}, nameOfTile(at)),
      share !== null &&
          [
            svg('title', {},
                `${nameOfTile(at)}: ${
                    sizeText(bytesUsed(tile))} of memory in use`),
            bar('room', tileWidth - 16),
            bar('taken', Math.min(share, 1) * (tileWidth - 16))
          ],
      tile?.fits === false &&
          svg('text', {class: 'fault', x: 8, y: 48}, 'does not fit'));
}

function wireView({flow, paths}) {
  // The list of fifos is the keyboard's way to them.
  return svg(
      'g', {
        class: `wire ${flow.kind}`,
        ...choosable(fifoKey(flow.fifo)),
        tabindex: null
      },
      svg('title', {}, flow.fifo && `${flow.fifo}: `, flow.text),
      svg('path', {class: 'grip', d: paths.join('')}),
      paths.map(d => svg('path', {d, 'marker-end': 'url(#tip)'})));
}

function arrowTip(id, size) {
  return svg(
      'marker', {
        id,
        viewBox: '0 0 8 8',
        refX: 7.5,
        refY: 4,
        markerWidth: size,
        markerHeight: size,
        markerUnits: 'userSpaceOnUse',
        orient: 'auto'
      },
      svg('path', {d: 'M0 0L8 4L0 8z'}));
}

function gridLegend(array) {
  const kinds = {
    stream: 'stream',
    packets: 'packets',
    shared: 'shared memory',
    cascade: 'cascade',
    trace: 'trace'
  };
  return html(
      'p', {class: 'legend'}, `${array.name} on ${array.chip}`,
      unique(array.flows.map(flow => flow.kind))
          .map(
              kind => html(
                  'span', {},
                  svg('svg', {width: 24, height: 8, class: `wire ${kind}`},
                      svg('path', {d: 'M0 4h24'})),
                  kinds[kind])),
      html(
          'span', {},
          svg('svg', {width: 24, height: 4},
              svg('rect', {class: 'taken', width: 24, height: 4, rx: 2})),
          'memory in use'),
      !array.compiles &&
          html(
              'span', {},
              'It would not compile, so some flows may be missing.'));
}

class Grid {
  drawn = svg('g', {class: 'chain'});
  side = html('div', {class: 'side'});

  constructor(array) {
    this.array = array;
    /** The chains of this array, by their findings' keys. */
    this.chains = new Map(
        Object.entries(data.chains ?? {})
            .map(([index, chain]) => [findingKey(Number(index)), chain])
            .filter(([key]) => (arrayOfFinding.get(key) ?? array) === array));
    this.overfull = array.tiles.filter(tile => !tile.fits);
    const waiting =
        [...this.chains.values()].flatMap(agentsOf).map(agent => agent.tile);
    this.layout = layOut(
        array,
        [...array.tiles.map(tile => tile.at), ...waiting.filter(Boolean)]);
    this.hostCorner = [2 * gutterMargin, this.layout.height + hostGap];
    this.width =
        this.layout.width * (this.layout.columns.length <= 2 ? 1.2 : 1);
  }

  picture() {
    const {layout, width} = this;
    const used = new Map(this.array.tiles.map(tile => [`${tile.at}`, tile]));
    const places = layout.columns.flatMap(
        column => Array.from({length: layout.rows}, (_, row) => [column, row]));
    const hasHost = this.chains.size > 0;
    const height = layout.height + 4 + (hasHost ? hostGap + hostHeight : 0);
    return svg(
        'svg', {
          viewBox: `0 0 ${layout.width} ${height}`,
          style: `max-width: ${width}px; min-width: ${width * 0.6}px`,
          role: 'group',
          'aria-label': 'Tiles and flows'
        },
        svg('defs', {}, arrowTip('tip', 6), arrowTip('waits', 8)),
        hasHost &&
            svg('g', {
              class: 'tile',
              transform: `translate(${this.hostCorner.join(' ')})`
            },
                svg('rect', {
                  class: 'box',
                  width: tileWidth,
                  height: hostHeight,
                  rx: 6
                }),
                svg('text', {x: 8, y: 19}, 'host')),
        places.map(at => tileView(at, used.get(`${at}`), layout.corner(at))),
        layout.wires.map(wireView), this.drawn);
  }

  view() {
    const fifos = fifosOf(this.array)
                      .sort(new Intl.Collator('en', {numeric: true}).compare);
    return [
      gridLegend(this.array),
      html(
          'div', {class: 'beside'},
          html(
              'div', {class: 'picture', style: `flex-basis: ${this.width}px`},
              this.picture()),
          this.side),
      html(
          'div', {class: 'chips'},
          fifos.map(name => html('span', choosable(fifoKey(name)), name)))
    ];
  }

  /** What is shown stays until another chain or overfull tile is chosen. */
  followChoice() {
    const chain =
        this.chains.get(chosen) ?? this.chain ?? [...this.chains.values()][0];
    const isMeant = ({at}) => tileKey(at) === chosen ||
        (arrayOfFinding.has(chosen) && related.get(chosen)?.has(tileKey(at)));
    const tile = this.overfull.find(isMeant) ?? this.tile ?? this.overfull[0];
    if (chain === this.chain && tile === this.tile) return;
    Object.assign(this, {chain, tile});
    const steps = chain && stepsOf(chain);
    const [x, y] = this.hostCorner;
    refill(this.drawn, chain && chainView(steps, this.layout, [
                         x + tileWidth / 2, y + hostHeight / 2
                       ]));
    refill(
        this.side, chain && chainList(chain, steps),
        tile && overfullView(tile));
  }
}

/** Shows the grid. Gives what belongs in the section of tiles. */
function showArrays() {
  if (!firstArray) return null;
  const [picture, table] = [html('div'), html('div')];
  const tabs = arrays.map(array => button(array.name, () => {
                            show(array);
                            choose(null);
                          }));
  const section = showSection(
      'array',
      arrays.length > 1 && html('p', {class: 'legend tabs'}, 'Device', tabs),
      picture);
  let grid;
  const show = array => {
    if (array === shownArray) return;
    shownArray = array;
    relateAll(array);
    tabs.forEach(
        (tab, n) => tab.setAttribute('aria-current', arrays[n] === array));
    grid = new Grid(array);
    const hasSide = grid.chains.size + grid.overfull.length > 0;
    section.style.flexBasis =
        `${Math.min(grid.width + (hasSide ? 352 : 32), 1100)}px`;
    refill(picture, grid.view());
    refill(table, tileTable(array));
  };
  show(firstArray);
  choiceListeners.push(() => {
    show(arrayOfFinding.get(chosen) ?? shownArray);
    grid.followChoice();
  });
  addSetting(
      'device', () => shownArray !== firstArray && shownArray.name,
      name => show(arrays.find(array => array.name === name) ?? firstArray));
  return table;
}
