// Keeps the view in the address's fragment, so that a reload or a link has it.

/** Browsers refuse to change the address much more often. */
const millisecondsBetweenSaves = 300;

const settings = new Map();
let lastSave = 0;
let nextSave = null;

/**
 * `read` gives the setting as text, and something falsy for its default.
 * `restore` gets that text or null, and must put up with any other.
 */
function addSetting(name, read, restore) {
  settings.set(name, {read, restore});
}

function saveSettings() {
  const save = () => {
    [lastSave, nextSave] = [performance.now(), null];
    const values = new URLSearchParams([
      ...settings
    ].map(([name,
            {read}]) => [name, read()]).filter(([, value]) => value));
    if (`${values}` !== location.hash.slice(1))
      history.replaceState(null, '', `#${values}`);
  };
  nextSave ??=
      setTimeout(save, lastSave + millisecondsBetweenSaves - performance.now());
}

function restoreSettings() {
  const values = new URLSearchParams(location.hash.slice(1));
  for (const [name, {restore}] of settings) restore(values.get(name));
}
