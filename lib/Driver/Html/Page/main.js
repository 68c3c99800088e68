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
    sentences.filter(Boolean).map(text => html('p', {}, text)),
    data.warnings.map(
        text => html(
            'p', {class: 'warning'}, html('b', {class: 'severity'}, 'warning '),
            text))
  ]);
}

relateAll();
showHeader();
showFindings();
showGrid();
const redrawTimeline = showTimeline();
showElementLayouts();
if (data.figures) showSection('figures', html('pre', {}, data.figures));
showTiles();

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
function setTheme(dark) {
  document.documentElement.classList.toggle('dark', dark);
  redrawTimeline();
}
setTheme(darkSystem.matches);
darkSystem.addEventListener('change', () => setTheme(darkSystem.matches));
document.getElementById('theme').addEventListener(
    'click', () => setTheme(!document.documentElement.matches('.dark')));
