// What the scripts in node/batches can use. Each is a function body that follows this
// and calls record on input.count seeded cases.
let seed = input.seed;
const word = () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
const random = () => word() + word() / 2 ** 32;
const below = n => Math.floor(random() * n);
const pick = items => items[below(items.length)];
const maybe = (chance, items) => random() < chance ? pick(items) : undefined;
const sign = () => pick([1, -1]);
const repeated = (most, make) => Array.from({ length: below(most + 1) }, make);
const anyLocale = () => pick([
  undefined, 'en-US', 'en-GB', 'en-AU', 'en-CA', 'en-IN', 'de-DE', 'fr-FR', 'es-ES', 'pt-BR', 'sv-SE', 'ja-JP', 'zh-CN',
  pick(['en', 'de', 'FR', 'es', 'pt', 'sv', 'ja', 'zh', 'en-gb', 'default']),
]);

const shown = value => JSON.stringify(value, (_, v) => typeof v === 'bigint' ? `${v}n` : Object.is(v, -0) ? '-0' : typeof v === 'number' && !isFinite(v) ? `${v}` : v);
const lines = [];

function record(name, args, action) {
  let result;
  try {
    result = shown(action(...args));
  } catch (error) {
    result = error.name;
  }
  lines.push(`${name} ${shown(args)} => ${result}`);
}
