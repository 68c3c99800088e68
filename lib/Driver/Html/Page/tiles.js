// Each tile's memory map, and its use of locks, descriptors and channels.

const addressText = address =>
    `0x${address.toString(16).toUpperCase().padStart(5, '0')}`;
const bytesUsed = tile =>
    tile.buffers.reduce((sum, buffer) => sum + buffer.bytes, 0);
const kindOfRow = row => shownArray.rows[row].replace(' tile', '');
const nameOfTile = at => `${kindOfRow(at[1])} ${coordText(at)}`;
const byAddress = tile =>
    tile.buffers.toSorted((a, b) => a.address - b.address);

/** The buffers that overlap another, or the end of the memory. */
function misplacedIn(tile) {
  const misplaced = new Set();
  let furthest = null;
  const endOf = buffer => buffer ? buffer.address + buffer.bytes : 0;
  for (const buffer of byAddress(tile).filter(each => each.bytes > 0)) {
    if (endOf(buffer) > tile.limits.bytes) misplaced.add(buffer);
    if (buffer.address < endOf(furthest)) misplaced.add(buffer).add(furthest);
    if (endOf(buffer) > endOf(furthest)) furthest = buffer;
  }
  return misplaced;
}

/** It is as wide as the memory, or as what should go into it. */
function memoryMap(tile) {
  const {bytes, banks} = tile.limits;
  const extent = tile.buffers.reduce(
      (end, buffer) => Math.max(end, buffer.address + buffer.bytes), bytes);
  const percent = part => `${100 * part / extent}%`;
  const misplaced = misplacedIn(tile);
  const part = buffer => html(
      'span', {
        class: `${buffer.fifo ? 'pooled' : 'plain'} ${
            misplaced.has(buffer) ? 'misplaced' : ''}`,
        style:
            `left: ${percent(buffer.address)}; width: ${percent(buffer.bytes)}`,
        title: `${buffer.name}: ${sizeText(buffer.bytes)} at ${
            addressText(buffer.address)}`,
        ...choosable(fifoKey(buffer.fifo)),
        tabindex: null
      },
      buffer.name.replace(/^the core's /, ''));
  return extent > 0 &&
      html('div', {
           class: 'memory',
           style: `background-size: ${percent(bytes / (banks || 1))}`
         },
           tile.buffers.map(part),
           extent > bytes &&
               html('i', {class: 'beyond', style: `left: ${percent(bytes)}`}));
}

/** The map of a tile whose buffers have no room, and what takes most. */
function overfullView(tile) {
  const excess = bytesUsed(tile) - tile.limits.bytes;
  const users = [
    ...Map.groupBy(tile.buffers, each => `${each.name} ${each.bytes}`).values()
  ];
  const total = all => all.length * all[0].bytes;
  return [
    html('h3', {}, `The buffers of ${nameOfTile(tile.at)} do not fit`),
    memoryMap(tile),
    html(
        'p', {},
        `They take ${grouped(bytesUsed(tile))} of ${
            counted(tile.limits.bytes, 'byte')}`,
        excess > 0 ?
            `, which is ${
                grouped(
                    excess)} too many. The hatched part is past the memory’s end.` :
            ', but addresses, banks or alignment leave no place for them all.'),
    html(
        'table', {},
        users.sort((a, b) => total(b) - total(a))
            .map(
                all => html(
                    'tr', {}, html('th', {scope: 'row'}, linked(all[0].name, {
                                     tabindex: null
                                   })),
                    html(
                        'td', {},
                        all.length > 1 &&
                            `${all.length} × ${sizeText(all[0].bytes)}`),
                    html('td', {}, sizeText(total(all))))))
  ];
}

function tileDetails(tile) {
  const list = (title, items, describe) => items.length > 0 &&
      html('div', {}, html('h3', {}, title),
           items.map(
               item =>
                   html('div', {}, linked(describe(item), {tabindex: null}))));
  return [
    memoryMap(tile),
    html(
        'div', {class: 'lists'},
        list(
            'Buffers', byAddress(tile),
            each => `${addressText(each.address)}  ${each.name}, ${
                sizeText(each.bytes)}`),
        list(
            'Locks', tile.locks,
            each => `${each.number}  ${each.name || 'unnamed'}, from ${
                each.initial}`),
        list('Channels', tile.channels, each => `${each.name}  ${each.fifo}`),
        list(
            'Descriptors', tile.descriptors.length > 0 ? [tile] : [],
            each => each.descriptors.join(', ')))
  ];
}

function usage(used, all) {
  return html(
      'td', {class: all > 0 && used >= all ? 'full' : null},
      all > 0 ? `${used} of ${all}` : '');
}

function tileRow(tile) {
  const {limits} = tile;
  const sending = tile.channels.filter(channel => channel.sends).length;
  return html(
      'tr', {'data-key': tileKey(tile.at)},
      html(
          'th', {scope: 'row'},
          html(
              'span', {class: 'name', ...choosable(tileKey(tile.at))},
              nameOfTile(tile.at))),
      html('td', {class: 'map'}, memoryMap(tile)),
      html(
          'td', {class: !tile.fits && 'overfull'},
          (limits.bytes > 0 || !tile.fits) &&
              `${sizeText(bytesUsed(tile))} of ${sizeText(limits.bytes)}`),
      usage(tile.locks.length, limits.locks),
      usage(tile.descriptors.length, limits.descriptors),
      usage(tile.channels.length - sending, limits.channels),
      usage(sending, limits.channels));
}

function tileTable(array) {
  const headings = [
    'Tile', 'Memory map, with its banks', 'Memory', 'Locks', 'Descriptors',
    'S2MM', 'MM2S'
  ];
  return html(
      'table', {},
      html(
          'thead', {},
          html(
              'tr', {},
              headings.map(text => html('th', {scope: 'col'}, text)))),
      html('tbody', {}, array.tiles.map(tileRow)));
}
