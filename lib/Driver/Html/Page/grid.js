// The array as a grid with its flows, and a hang's chain of waits drawn on it.

const hostHeight = 30;
const hostGap = 26;

const bytesUsed = tile =>
    tile.buffers.reduce((sum, buffer) => sum + buffer.bytes, 0);
const kindOfRow = row => data.array.rows[row].replace(' tile', '');

function tileView(at, tile, [x, y]) {
  const name = `${kindOfRow(at[1])} ${coordText(at)}`;
  const share = tile?.limits.bytes ? bytesUsed(tile) / tile.limits.bytes : null;
  const bar = (style, width) =>
      svg('rect', {class: style, x: 8, y: 24, width, height: 4, rx: 2});
  return svg(
      'g', {
        class: `tile ${kindOfRow(at[1])} ${tile ? '' : 'unused'}`,
        transform: `translate(${x} ${y})`,
        ...choosable(tile && tileKey(at))
      },
      svg('rect', {class: 'box', width: tileWidth, height: tileHeight, rx: 6}),
      svg('text', {x: 8, y: 17}, name), share !== null && [
        svg('title', {},
            `${name}: ${sizeText(bytesUsed(tile))} of memory in use`),
        bar('room', tileWidth - 16),
        bar('taken', Math.min(share, 1) * (tileWidth - 16))
      ]);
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

/** A numbered badge for each party, and an arrow to whom it waits for. */
function chainView(chain, layout) {
  const placeOf = party => `${party.tile}`;
  const spots = chain.map(party => {
    if (!party.tile)
      return [2 * gutterMargin + 20, layout.height + hostGap + hostHeight / 2];
    const here = chain.filter(other => placeOf(other) === placeOf(party));
    const step = Math.min(30, (tileWidth - 40) / Math.max(here.length - 1, 1));
    const [x, y] = layout.corner(party.tile);
    return [x + 20 + here.indexOf(party) * step, y + tileHeight - 17];
  });
  const arrows = chain.map((party, index) => {
    const next = index + 1 < chain.length ? index + 1 : party.waitsFor[0];
    if (!spots[next]) return null;
    const [[x1, y1], [x2, y2]] = [spots[index], spots[next]];
    const length = Math.hypot(x2 - x1, y2 - y1);
    const beside = length <= 30;
    const bend = beside ? 0 : clamp(length / 5, 26, 40) / length;
    const [cx, cy] =
        [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
    const short = 11 / Math.hypot(x2 - cx, y2 - cy);
    return svg('path', {
      d: `M${x1} ${y1}Q${cx} ${cy} ${x2 - (x2 - cx) * short} ${
          y2 - (y2 - cy) * short}`,
      'marker-end': 'url(#waits)'
    });
  });
  const badges = chain.map(
      (party, index) =>
          svg('g', {transform: `translate(${spots[index].join(' ')})`},
              svg('title', {}, `${party.name} `, partyText(party).join('; ')),
              svg('circle', {r: 9.5}), svg('text', {y: 4}, `${index + 1}`)));
  return [arrows, badges];
}

function partyText(party) {
  return [
    ...party.holds.length > 0 ? [`holds ${party.holds.join(' and ')}`] : [],
    party.needs ? `needs ${party.needs}` : 'has nothing left to do'
  ];
}

function chainList(chain) {
  const back = chain.at(-1).waitsFor[0];
  return [
    html('h3', {}, 'Chain of waits: each waits for the next'),
    html(
        'ol', {},
        chain.map(
            party => html(
                'li', {}, html('b', {}, party.name), ' ',
                partyText(party).join('; '),
                party.line > 0 &&
                    html(
                        'span',
                        {class: 'where', title: data.lines[party.line]?.trim()},
                        ` line ${party.line}`),
                party === chain.at(-1) && back !== undefined &&
                    html(
                        'b', {class: 'cycle'},
                        ` and so waits for ${back + 1}`))))
  ];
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

function showGrid() {
  const array = data.array;
  if (!array?.tiles.length) return;
  const layout = layOut(array);
  const used = new Map(array.tiles.map(tile => [`${tile.at}`, tile]));
  const places = layout.columns.flatMap(
      column => Array.from({length: layout.rows}, (_, row) => [column, row]));
  const hangs = Object.keys(array.chains).map(Number);
  const height =
      layout.height + 2 + (hangs.length > 0 ? hostGap + hostHeight : 0);
  const width = layout.width * (layout.columns.length <= 2 ? 1.2 : 1);
  const drawn = svg('g', {class: 'chain'});
  const listed = html('div', {class: 'parties'});
  const picture = svg(
      'svg', {
        viewBox: `0 0 ${layout.width} ${height}`,
        style: `max-width: ${width}px; min-width: ${width * 0.6}px`,
        role: 'group',
        'aria-label': 'Tiles and flows'
      },
      svg('defs', {}, arrowTip('tip', 6), arrowTip('waits', 8)),
      hangs.length > 0 &&
          svg('g', {
            class: 'tile',
            transform:
                `translate(${2 * gutterMargin} ${layout.height + hostGap})`
          },
              svg('rect',
                  {class: 'box', width: tileWidth, height: hostHeight, rx: 6}),
              svg('text', {x: 40, y: 19}, 'host')),
      places.map(at => tileView(at, used.get(`${at}`), layout.corner(at))),
      layout.wires.map(wireView), drawn);

  const fifos =
      fifoNames.toSorted(new Intl.Collator('en', {numeric: true}).compare);
  const kinds = {
    stream: 'stream',
    packets: 'packets',
    shared: 'shared memory',
    cascade: 'cascade',
    trace: 'trace'
  };
  showSection(
      'array',
      html(
          'p', {class: 'legend'}, `${array.name} on ${array.chip}`,
          [...new Set(array.flows.map(flow => flow.kind))].map(
              kind => html(
                  'span', {},
                  svg('svg', {width: 24, height: 8, class: `wire ${kind}`},
                      svg('path', {d: 'M0 4h24'})),
                  kinds[kind]))),
      html(
          'div', {class: 'beside'},
          html(
              'div', {class: 'picture', style: `flex-basis: ${width}px`},
              picture),
          listed),
      html(
          'div', {class: 'chips'},
          fifos.map(name => html('span', choosable(fifoKey(name)), name))));
  document.getElementById('array').style.flexBasis =
      `${Math.min(width + 32 + (hangs.length > 0 ? 320 : 0), 1100)}px`;

  const showChain = () => {
    const chain =
        array.chains[hangs.find(n => findingKey(n) === chosen) ?? hangs[0]];
    drawn.replaceChildren();
    listed.replaceChildren();
    if (chain) {
      fill(drawn, {}, chainView(chain, layout));
      fill(listed, {}, chainList(chain));
    }
  };
  choiceListeners.push(showChain);
  showChain();
}
