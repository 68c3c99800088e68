// Puts the page together.

function showHeader() {
  document.title = `${data.file}: tileproof ${data.command}`;
  fill(document.querySelector('h1'), {}, [
    html('span', {class: 'where'}, `tileproof ${data.command} `), data.file,
    verdict &&
        html('span', {class: `verdict ${verdict.verdict}`}, verdict.verdict)
  ]);
  const silenced = verdict?.silenced.length;
  const sentences = [
    verdict && findings.length === 0 && !silenced && 'Nothing was found.',
    silenced && `${counted(silenced, 'finding')} silenced.`, ...data.headlines
  ];
  fill(document.getElementById('headlines'), {}, [
    sentences.filter(Boolean).map(text => html('p', {}, linked(text))),
    data.warnings.map(
        text => html(
            'p', {class: 'warning'}, html('b', {class: 'severity'}, 'warning '),
            text))
  ]);
}

/** `timeline` may be null. */
function followTheme(timeline) {
  const darkSystem = matchMedia('(prefers-color-scheme: dark)');
  /** Null while the system's counts. */
  let wanted = null;
  const isDark = () => wanted ? wanted === 'dark' : darkSystem.matches;
  const apply = dark => {
    document.documentElement.classList.toggle('dark', dark);
    timeline?.redraw();
  };
  const want = theme => {
    wanted = ['light', 'dark'].includes(theme) ? theme : null;
    apply(isDark());
    saveSettings();
  };
  addSetting('theme', () => wanted, want);
  darkSystem.addEventListener(
      'change', () => apply(isDark() && !timeline?.isPrinting));
  document.getElementById('theme').addEventListener(
      'click', () => want(isDark() ? 'light' : 'dark'));
  // Paper is light.
  for (const [type, isPrinting] of [
           ['beforeprint', true], ['afterprint', false]])
    addEventListener(type, () => {
      apply(isDark() && !isPrinting);
      timeline?.setPrinting(isPrinting);
    });
}

function showPage() {
  showHeader();
  showFindings();
  const tiles = showArrays();
  const timeline = showTimeline();
  if (data.figures)
    showSection(
        'figures', html('pre', {}, linked(data.figures, {tabindex: null})));
  if (tiles) showSection('tiles', tiles);
  showDetails(timeline);
  followTheme(timeline);
  publishHeight(document.querySelector('header'), '--header');
  addSetting('chosen', () => chosen, restoreChoice);
  restoreSettings();
  addEventListener('hashchange', restoreSettings);
}

showPage();
