// A hang's chain of waits. Its steps are between the host and the cores, and
// the DMA channels on the way are only a step's detail.

const badgeRadius = 10;
const mostLabelLetters = 20;

const culpritsOf = chain => [chain.cause, ...chain.suspects].filter(Boolean);
const agentsOf = chain =>
    [...chain.agents, ...culpritsOf(chain).map(culprit => culprit.who)];

/**
 * Each step has an `agent`, the `channels` that it waits through, and the step
 * that it `waitsFor`, if any. It may be the `cause`, or a suspect with `deeds`.
 */
function stepsOf(chain) {
  const {cause, cycleStart} = chain;
  const agents = chain.agents.slice(0, cause ? cause.holdsUp + 1 : Infinity);
  const next = agents.map((_, index) => index + 1);
  const last = agents.length - 1;
  const join = who => {
    const index = agents.findIndex(each => each.name === who.name);
    return index >= 0 ? index : agents.push(who) - 1;
  };
  const blamed = cause && join(cause.who);
  next[last] = !cause ? cycleStart : blamed === last ? undefined : blamed;
  const suspects =
      chain.suspects.map(each => ({...each, index: join(each.who)}));

  // A channel is a step only where no core could stand for it.
  const isStep = (agent, index) => !agent.isChannel ||
      next[index] === undefined ||
      suspects.some(each => each.index === index) ||
      (index === cycleStart &&
       chain.agents.slice(index).every(each => each.isChannel));
  const stepAt = agents.map(
      (agent, index) => isStep(agent, index) &&
          {agent, channels: [], isCause: index === blamed, deeds: []});
  const steps = stepAt.filter(Boolean);
  stepAt.forEach((step, index) => {
    if (!step) return;
    let at = next[index];
    for (; at !== undefined && !stepAt[at]; at = next[at])
      step.channels.push(agents[at]);
    step.waitsFor = stepAt[at];
    step.number = steps.indexOf(step) + 1;
    step.fifos = unique([step.agent, ...step.channels].map(each => each.fifo));
  });
  for (const {index, holdsUp, deed, line} of suspects) {
    const victim = steps.find(
        step => [step.agent, ...step.channels].includes(agents[holdsUp]));
    stepAt[index].deeds.push({deed, line, victim});
  }
  return steps;
}

function nameOfStep({agent}) {
  return agent.isChannel && agent.fifo ?
      `${agent.fifo} on tile ${coordText(agent.tile)}` :
      agent.name;
}

function stateText({holds, needs}) {
  return [
    ...holds.length > 0 ? [`holds ${holds.join(' and ')}`] : [],
    needs ? `needs ${needs}` : 'has nothing left to do'
  ].join(', and ');
}

function lineView(line) {
  const {name, linesBefore} = fileOfLine(line);
  return line > 0 && [
    ' ',
    html(
        'span', {class: 'where line', title: data.lines[line]?.trim()},
        `(line ${line - linesBefore}${linesBefore > 0 ? ` of ${name}` : ''})`)
  ];
}

function stepView(step) {
  const {agent, channels, waitsFor, fifos} = step;
  const say = text => linked(text, {tabindex: null});
  const full = channels.findLast(channel => channel.isFull);
  return html(
      'li', {class: step.isCause && 'cause'},
      html(
          'div', {class: 'step'}, html('b', {}, say(nameOfStep(step))),
          waitsFor ?
              [
                ' waits for ',
                waitsFor === step ? 'itself' :
                                    html('b', {}, say(nameOfStep(waitsFor))),
                fifos.length > 0 && say(` through ${fifos.join(', ')}`)
              ] :
              [say(` ${stateText(agent)}`), lineView(agent.line)]),
      waitsFor && html('div', {}, say(stateText(agent)), lineView(agent.line)),
      full &&
          html(
              'div', {},
              say(`${full.fifo} is full on tile ${coordText(full.tile)}`)),
      step.deeds.map(
          ({deed, line}) => html(
              'div', {}, html('b', {class: 'suspect'}, 'suspect '), say(deed),
              lineView(line))),
      channels.length > 0 &&
          html(
              'details', {},
              html(
                  'summary', {},
                  `${counted(channels.length, 'DMA channel')} on the way`),
              channels.map(
                  channel => html(
                      'div', {}, html('b', {}, channel.name),
                      ` ${stateText(channel)}`, lineView(channel.line)))));
}

function chainList(chain, steps) {
  const closing = steps.find(step => step.waitsFor?.number <= step.number);
  const cycle = closing &&
      (closing.waitsFor === closing ?
           `step ${closing.number} waits for itself` :
           `step ${closing.number} leads back to step ${
               closing.waitsFor.number}`);
  const cause = chain.cause ?? (cycle && {deed: cycle});
  return [
    html('h3', {}, 'Chain of waits'), html('ol', {}, steps.map(stepView)),
    cause &&
        html(
            'p', {id: 'cause'},
            html('b', {}, chain.cause ? 'cause ' : 'cycle '),
            linked(cause.deed, {tabindex: null}), lineView(cause.line))
  ];
}

/**
 * An arrow between two badges, with the names of its fifos on it. `room` is
 * the width of the picture.
 */
function arrowView([x1, y1], [x2, y2], fifos, room, style) {
  const names = fifos.length > 2 ? [fifos[0], '…', fifos.at(-1)] : fifos;
  const texts = names.map(
      name => name.length > mostLabelLetters ?
          `${name.slice(0, mostLabelLetters - 1)}…` :
          name);
  const width = 6.1 * Math.max(0, ...texts.map(text => text.length)) + 8;
  const height = 12 * texts.length + 3;
  const length = Math.hypot(x2 - x1, y2 - y1);
  let d, middle;
  if (length === 0) {
    d = `M${x1} ${y1}c60 -34 60 34 ${badgeRadius + 1} 5`;
    middle = [x1 + 48 + width / 2, y1];
  } else {
    // It bends far enough for its label to clear that of an arrow back.
    const [dx, dy] = [(y2 - y1) / length, (x1 - x2) / length];
    const bend = Math.max(
        Math.abs(dx) * width / 2 + Math.abs(dy) * height / 2 + 3,
        clamp(length / 7, 8, 50));
    middle = [(x1 + x2) / 2 + dx * bend, (y1 + y2) / 2 + dy * bend];
    const [cx, cy] = [middle[0] + dx * bend, middle[1] + dy * bend];
    const short = (badgeRadius + 2) / Math.hypot(x2 - cx, y2 - cy);
    d = `M${x1} ${y1}Q${cx} ${cy} ${x2 - (x2 - cx) * short} ${
        y2 - (y2 - cy) * short}`;
  }
  const [x, y] =
      [clamp(middle[0], width / 2, room - width / 2), middle[1] - height / 2];
  return {
    line: svg('path', {class: style, d, 'marker-end': 'url(#waits)'}),
    label: texts.length > 0 &&
        svg('g', {class: 'label', transform: `translate(${x} ${y})`},
            svg('rect', {x: -width / 2, width, height, rx: 4}),
            texts.map(
                (text, n) =>
                    svg('text', {
                      y: 12 * n + 11,
                      ...choosable(keysByName.get(names[n])),
                      tabindex: null
                    },
                        text)))
  };
}

/** A numbered badge for each step, and an arrow to whom it waits for. */
function chainView(steps, layout, hostSpot) {
  const spotOf = step => {
    const {tile} = step.agent;
    if (!tile) return hostSpot;
    const here = steps.filter(other => `${other.agent.tile}` === `${tile}`);
    const [x, y] = layout.corner(tile);
    return [
      x + tileWidth * (here.indexOf(step) + 0.5) / here.length,
      y + tileHeight - 16
    ];
  };
  const arrows = steps.flatMap(
      step =>
          [...step.waitsFor ? [arrowView(
                                  spotOf(step), spotOf(step.waitsFor),
                                  step.fifos, layout.width)] :
                              [],
           ...step.deeds.filter(({victim}) => victim && victim !== step)
               .map(
                   ({victim}) => arrowView(
                       spotOf(victim), spotOf(step), [], layout.width,
                       'suspect'))]);
  const badges = steps.map(
      step =>
          svg('g', {
            class: `badge ${step.isCause ? 'cause' : ''}`,
            transform: `translate(${spotOf(step).join(' ')})`
          },
              svg('title', {}, `${step.agent.name} ${stateText(step.agent)}`),
              svg('circle', {r: badgeRadius}),
              svg('text', {y: 4}, `${step.number}`)));
  return [
    arrows.map(each => each.line), arrows.map(each => each.label), badges
  ];
}
