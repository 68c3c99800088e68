// Each finding, with its source lines, its notes and its fixes.

const findingsAtOnce = 200;

/** The page of a Python program numbers the lines of its files as one text. */
function fileOfLine(line) {
  return data.files?.findLast(file => file.linesBefore < line) ??
      {name: data.file, linesBefore: 0};
}

/** The lines that the page has of these, without their common indentation. */
function excerpt(first, last, marked) {
  const numbers = [];
  const {name, linesBefore} = fileOfLine(marked ?? first);
  for (let number = first; number <= last; ++number)
    if (data.lines?.[number] !== undefined && fileOfLine(number).name === name)
      numbers.push(number);
  const indent = Math.min(...numbers.map(n => data.lines[n].search(/\S/))
                              .filter(column => column >= 0));
  return numbers.length > 0 &&
      html('div', {class: 'code'},
           linesBefore > 0 && codeLine('', name, 'where'),
           numbers.map(
               n => codeLine(
                   n - linesBefore, data.lines[n].slice(indent),
                   n === marked && 'marked')));
}

function codeLine(margin, text, style) {
  return html(
      'div', {class: style}, html('span', {}, `${margin}`),
      html('code', {}, text));
}

/** Edits that are on the same lines, as those lines before and after. */
function hunk(edits) {
  // Columns count bytes.
  const bytesOf = line => new TextEncoder().encode(data.lines[line] ?? '');
  const between = (line, column, endLine, endColumn) => {
    const parts = [];
    for (let n = line; n <= endLine; ++n)
      parts.push(new TextDecoder().decode(bytesOf(n).slice(
          n === line ? column - 1 : 0,
          n === endLine ? endColumn - 1 : Infinity)));
    return parts.join('\n');
  };
  const first = edits[0].line;
  let [line, column, after] = [first, 1, ''];
  for (const edit of edits) {
    after += between(line, column, edit.line, edit.column) + edit.text;
    [line, column] = [edit.end_line, edit.end_column];
  }
  const end = column === 1 && /(^|\n)$/.test(after) ? 1 : Infinity;
  after += between(line, column, line, end);
  const show = (text, sign, style) =>
      text.split('\n')
          .filter(each => each.trim())
          .map(
              (each, n) => codeLine(
                  `${sign}${first - fileOfLine(first).linesBefore + n}`,
                  each.trim(), style));
  return [
    show(between(first, 1, line, end), '−', 'removed'),
    show(after, '+', 'added')
  ];
}

function fixView(fix) {
  const hunks = [];
  for (const edit of fix.edits)
    if (hunks.at(-1)?.at(-1).end_line >= edit.line)
      hunks.at(-1).push(edit);
    else
      hunks.push([edit]);
  return [
    html('p', {}, html('b', {class: 'fix'}, 'fix '), fix.message),
    html('div', {class: 'code'}, hunks.map(hunk))
  ];
}

function findingView(finding, index) {
  const key = findingKey(index);
  return html(
      'article', {class: `finding ${finding.severity}`, 'data-key': key},
      html(
          'div', {class: 'headline', ...choosable(key)},
          html('b', {class: 'severity'}, `${finding.severity} `),
          finding.message, ' ',
          html(
              'span', {
                class: 'rule',
                title: `More from: tileproof explain ${finding.rule}`
              },
              finding.rule)),
      excerpt(finding.line - 2, finding.line + 2, finding.line),
      finding.notes.map(
          note =>
              [html(
                   'p', {}, html('b', {}, 'note '),
                   linked(note.message, {tabindex: null})),
               note.line !== finding.line && excerpt(note.line, note.line)]),
      finding.fixes.map(fixView));
}

function showFindings() {
  if (findings.length === 0) return;
  const list = html('div');
  const more = button('', () => addSome());
  const addSome = () => {
    const done = list.children.length;
    fill(
        list, {},
        findings.slice(done, done + findingsAtOnce)
            .map((finding, n) => findingView(finding, done + n)));
    const left = findings.length - list.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${grouped(left)} left)`;
    highlight();
  };
  showSection('findings', list, more);
  addSome();
}
