// JSON. The VM reads and writes plain data; this file runs the hooks around that.
'use strict';

const KEYS = 5; // the filter of $ownKeys for enumerable strings
const AFTER_HOOKS = 2, MAX_DEPTH = 1000;

const revive = (holder, key, reviver) => {
  const value = holder[key];
  if ($isObject(value)) {
    const keys = $isArray(value) ? undefined : $ownKeys(value, KEYS);
    for (let count = $toLength((keys ?? value).length), i = 0; i < count; i++) {
      const name = keys === undefined ? `${i}` : keys[i], revived = revive(value, name, reviver);
      if (revived === undefined) $delete(value, name);
      else $tryCreate(value, name, revived);
    }
  }
  return $call(reviver, holder, key, value);
};

// Returns holder[key] with every toJSON, getter and replacer run, in the form that
// $writeJSON takes after hooks, or undefined if JSON leaves it out.
const resolve = (holder, key, job) => {
  let value = holder[key];
  if (typeof value === 'object' ? value !== null : typeof value === 'function' || typeof value === 'bigint') {
    const toJSON = value.toJSON;
    if (typeof toJSON === 'function') value = $call(toJSON, value, `${key}`);
  }
  if (job.replacer !== undefined) value = $call(job.replacer, holder, `${key}`, value);
  if (typeof value === 'object' && $unwrap(value) !== value) value = unwrap(value);
  if (typeof value !== 'object' || value === null) {
    if (typeof value === 'bigint' && job.mode === 0) throw new $TypeError('Do not know how to serialize a BigInt');
    return typeof value === 'function' || typeof value === 'symbol' ? undefined : value;
  }

  const open = job.open, depth = job.depth++, list = [];
  for (let i = 0; i < depth; i++) {
    if (open[i] === value) throw new $TypeError(`Converting circular structure to JSON: property '${key}' closes the circle`);
  }
  if (depth === MAX_DEPTH) throw new $RangeError(`JSON is nested more than ${MAX_DEPTH} deep`);
  if (depth < open.length) open[depth] = value;
  else $append(open, value);
  if ($isArray(value)) {
    for (let length = $toLength(value.length), i = 0; i < length; i++) $append(list, resolve(value, i, job));
  } else {
    for (let keys = job.keys ?? $ownKeys(value, KEYS), i = 0; i < keys.length; i++) {
      const member = resolve(value, keys[i], job);
      if (member !== undefined) $append(list, keys[i]), $append(list, member);
    }
    $setPrototypeOf(list, null);
  }
  job.depth = depth;
  return list;
};

const unwrap = value => {
  if (!$isObject(value) || $className(value) !== 'Wrapper') return value;
  const primitive = $unwrap(value), type = typeof primitive;
  return type === 'number' ? +value : type === 'string' ? `${value}` : type === 'symbol' ? value : primitive;
};

const allowedKeys = list => {
  const keys = [], seen = $create(null);
  for (let length = $toLength(list.length), i = 0; i < length; i++) {
    let key = list[i];
    const type = typeof ($isObject(key) && $className(key) === 'Wrapper' ? $unwrap(key) : key);
    if ((type === 'string' || type === 'number') && !seen[key = `${key}`]) {
      seen[key] = true;
      $append(keys, key);
    }
  }
  return keys;
};

const indentation = space => {
  space = unwrap(space);
  let indent = '';
  if (typeof space === 'number') for (let i = 1; i <= space && i <= 10; i++) indent += ' ';
  else if (typeof space === 'string') for (let i = 0; i < space.length && i < 10; i++) indent += space[i];
  return indent;
};

// The mode is that of $writeJSON.
function $stringify(value, replacer, space, mode) {
  const keys = $isArray(replacer) ? allowedKeys(replacer) : undefined;
  const indent = space === undefined ? '' : indentation(space);
  if (typeof replacer !== 'function') replacer = undefined;
  const text = replacer === undefined && keys === undefined ? $writeJSON(value, indent, mode) : null;
  if (text !== null) return text;
  return $writeJSON(resolve({ '': value }, '', { replacer, keys, mode, open: [], depth: 0 }), indent, mode | AFTER_HOOKS);
}

$define($globalThis, {
  JSON: $define({}, {
    parse(text, reviver) {
      const value = $parseJSON(text);
      return typeof reviver === 'function' ? revive({ '': value }, '', reviver) : value;
    },
    stringify(value, replacer, space) { return $stringify(value, replacer, space, 0); },
    [$Symbol.toStringTag]: 'JSON',
  }),
});
