// provides: $inspect $isBuiltIn $builtInClass
// Shows any value much as Node does. It runs none of the script's getters or traps,
// but for an error's name and message, and stops when it has written enough.
'use strict';

const ENUMERABLE_KEYS = 7, WITHOUT_INDEXES = 8; // filters of $ownKeys
const ACCESSOR = 8;
const LINE = 80, MAX_ITEMS = 100, MAX_STRING = 10000, MAX_DEPTH = 64;

function $inspect(value, maxLength, depth = 2) {
  const state = { room: maxLength, depth: depth < MAX_DEPTH ? depth : MAX_DEPTH, path: [], cycles: 0 };
  const text = show(state, value);
  return text.length > maxLength ? `${$call($stringSlice, text, 0, maxLength - 1)}…` : text;
}

function $isBuiltIn(f) {
  return typeof f === 'function' && $className(f) === 'Function' && ($functionID(f) === undefined || $functionID(f) >> 20 !== 0);
}

// Finds a property's value, or with side 0 its getter, without running anything.
const peek = (object, key, side) => {
  for (; object !== null && !$isProxy(object); object = $getPrototypeOf(object)) {
    const attributes = $ownAttributes(object, key);
    if (attributes >= 0) return !!(attributes & ACCESSOR) === (side === 0) ? $ownValue(object, key, side) : undefined;
  }
};

// Gives the prototype of the library's class, such as URL or WeakMap, that an object belongs to.
function $builtInClass(object) {
  while ((object = $getPrototypeOf(object)) !== null && !$isProxy(object)) {
    if ($ownAttributes(object, $Symbol.toStringTag) >= 0 && $isBuiltIn(peek(object, 'constructor')) || $isBuiltIn(peek(object, 'next'))) return object;
  }
}

const has = (text, part) => $call($stringIndexOf, text, part) >= 0;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const textOr = (value, fallback) => typeof value === 'string' && value !== '' ? value : fallback;

const ESCAPES = { __proto__: null, '\n': '\\n', '\t': '\\t', '\r': '\\r', '\b': '\\b', '\f': '\\f', '\\': '\\\\' };
const HEX = '0123456789ABCDEF';

const quote = (text, limit) => {
  const cut = text.length - limit;
  if (cut > 0) text = $call($stringSlice, text, 0, limit);
  const mark = !has(text, "'") ? "'" : !has(text, '"') ? '"' : !has(text, '`') && !has(text, '${') ? '`' : "'";
  let quoted = '', done = 0;
  for (let i = 0; i < text.length; i++) {
    const c = text[i], code = $call($charCodeAt, text, i);
    if (code >= 0x20 && (code < 0x7F || code > 0x9F) && c !== mark && c !== '\\') continue;
    quoted += $call($stringSlice, text, done, i) + (ESCAPES[c] ?? (c === mark ? "\\'" : `\\x${HEX[code >> 4]}${HEX[code & 15]}`));
    done = i + 1;
  }
  return `${mark}${quoted}${$call($stringSlice, text, done)}${mark}${cut > 0 ? `... ${plural(cut, 'more character')}` : ''}`;
};

const primitive = value => {
  if (typeof value === 'string') return quote(value, MAX_STRING);
  if (typeof value === 'symbol') return $symbolText(value);
  return typeof value === 'bigint' ? `${value}n` : value === 0 && 1 / value < 0 ? '-0' : `${value}`;
};

const spend = (state, text) => (state.room -= text.length + 1, text);

const show = (state, value) => {
  while ($isProxy(value)) {
    if ((value = $unwrap(value).target) === null) return spend(state, '<Revoked Proxy>');
  }
  if (!$isObject(value)) return spend(state, primitive(value));
  const { path } = state;
  for (let i = 0; i < path.length; i++) {
    if (path[i].value === value) return spend(state, `[Circular *${path[i].mark ||= ++state.cycles}]`);
  }
  const step = { value, mark: 0 };
  $append(path, step);
  const text = showObject(state, value, $className(value));
  path.length--;
  return step.mark ? `<ref *${step.mark}> ${text}` : text;
};

// Gives the name of an object's constructor, or undefined if it has no prototype.
const classOf = object => {
  const prototype = $getPrototypeOf(object), constructor = peek(prototype, 'constructor');
  return prototype === null ? undefined : textOr($isObject(constructor) ? peek(constructor, 'name') : '', 'Object');
};

const functionText = f => {
  const name = textOr(peek(f, 'name'), ''), parent = $getPrototypeOf(f);
  if ($ownAttributes(f, 'prototype') !== 0 || $isBuiltIn(f)) return `[${classOf(f) ?? 'Function'}${name ? `: ${name}` : ' (anonymous)'}]`;
  const parentName = textOr(peek(parent, 'name'), '');
  return `[class ${name || '(anonymous)'}${parentName && ` extends ${parentName}`}]`;
};

const errorText = error => {
  try {
    return `${error.stack ?? `[${error}]`}`;
  } catch {
    return '[Error]';
  }
};

// Gives the text of an object that is more than its properties, or undefined.
const summary = (object, kind, name) => {
  if (typeof object === 'function') return functionText(object);
  switch (kind) {
    case 'Error': return errorText(object);
    case 'Wrapper': return `[${name}: ${primitive($unwrap(object))}]`;
    case 'RegExp': return `${$regexp($patternOf(object))}`;
    case 'Date': return $timeOf(object) === $timeOf(object) ? $call($Date.prototype.toISOString, object) : 'Invalid Date';
  }
};

const showObject = (state, object, kind) => {
  const name = classOf(object), isList = kind === 'Array' || kind === 'TypedArray' || kind === 'Arguments';
  const keys = $ownKeys(object, ENUMERABLE_KEYS | (isList || kind === 'Wrapper' ? WITHOUT_INDEXES : 0));
  if (kind === 'Error') addHidden(object, keys);
  const base = summary(object, kind, name), size = sizeOf(object, kind);
  if (base !== undefined && keys.length === 0) return spend(state, indented(base, state.path.length - 1, state.room));
  const isEmpty = keys.length === 0 && (size === 0 || (size === undefined && $builtInClass(object) === undefined));
  if (state.path.length > state.depth + 1 && !isEmpty) return spend(state, `[${name ?? 'Object: null prototype'}]`);

  const entries = [];
  if (isList) addElements(state, entries, object, size);
  else addContent(state, entries, object, kind, size);
  for (let i = 0; i < keys.length && state.room > 0; i++) $append(entries, `${spend(state, keyText(object, keys[i]))}: ${property(state, object, keys[i])}`);
  const prefix = base === undefined ? title(object, kind, name, size) : `${indented(base, state.path.length - 1, state.room)} `;
  return layOut(entries, spend(state, prefix + (isList ? '[' : '{')), isList ? ']' : '}', state.path.length - 1);
};

const addHidden = (error, keys) => {
  if ($ownAttributes(error, 'cause') === 5) $append(keys, 'cause');
  if ($ownAttributes(error, 'errors') === 5) $append(keys, 'errors');
};

const sizeOf = (object, kind) => {
  if (kind === 'Array') return object.length;
  if (kind === 'Arguments') return $toLength(peek(object, 'length'));
  if (kind === 'TypedArray') return $view(object, 3);
  if (kind === 'Map' || kind === 'Set') return $call(kind === 'Map' ? $mapSize : $setSize, object);
};

const title = (object, kind, name, size) => {
  if (kind === 'Arguments') return '[Arguments] ';
  if (name === undefined) return `[${kind}: null prototype] `;
  if (size !== undefined) return name === 'Array' ? '' : `${name}(${size}) `;
  const tag = textOr(peek(object, $Symbol.toStringTag), name);
  return tag !== name ? `${name} [${tag}] ` : name === 'Object' ? '' : `${name} `;
};

const isIdentifier = key => {
  for (let i = 0; i < key.length && i < MAX_STRING; i++) {
    const c = key[i];
    if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c === '_' || (i > 0 && c >= '0' && c <= '9'))) return false;
  }
  return key !== '' && key.length <= MAX_STRING;
};

const keyText = (object, key) => {
  if (typeof key === 'symbol') return `[${$symbolText(key)}]`;
  if (!$isEnumerable(object, key)) return `[${key}]`;
  return isIdentifier(key) ? key : primitive(key);
};

const property = (state, object, key) => {
  if (!($ownAttributes(object, key) & ACCESSOR)) return show(state, $ownValue(object, key));
  if ($className(object) === 'Arguments' && key < object.length) return show(state, object[key]); // tied to a parameter
  const get = $ownValue(object, key, 0), set = $ownValue(object, key, 1);
  return spend(state, get && set ? '[Getter/Setter]' : get ? '[Getter]' : '[Setter]');
};

const addElements = (state, entries, list, length) => {
  let i = 0, indexes, next = 0;
  while (i < length && entries.length < MAX_ITEMS && state.room > 0) {
    if ($ownAttributes(list, i) >= 0) {
      $append(entries, property(state, list, i++));
      continue;
    }
    for (indexes ??= $ownKeys(list, 1); indexes[next] < i;) next++;
    const end = indexes[next] < length ? +indexes[next] : length;
    $append(entries, `<${plural(end - i, 'empty item')}>`);
    i = end;
  }
  if (i < length) $append(entries, `... ${plural(length - i, 'more item')}`);
};

// Adds what a collection, a promise or an instance of another built-in class holds.
const addContent = (state, entries, object, kind, size) => {
  const promise = $promiseRecord(object), prototype = $builtInClass(object);
  if (promise !== undefined) {
    $append(entries, promise.state < 0 ? '<pending>' : (promise.state > 0 ? '<rejected> ' : '') + show(state, promise.value));
  } else if (size !== undefined) {
    addItems(state, entries, $walk(object), kind === 'Map');
    if (entries.length < size) $append(entries, `... ${plural(size - entries.length, 'more item')}`);
  } else if (kind === 'Object' && prototype !== undefined) {
    try {
      if ($isBuiltIn(peek(prototype, 'entries'))) return addItems(state, entries, $call(prototype.entries, object), true);
      for (let keys = $ownKeys(prototype, 1), i = 0; i < keys.length; i++) {
        const get = peek(prototype, keys[i], 0);
        if ($isBuiltIn(get)) $append(entries, `${keys[i]}: ${show(state, $call(get, object))}`);
      }
    } catch {} // it only inherits from that class
  }
};

const addItems = (state, entries, items, arePairs) => {
  for (const item of items) {
    if (entries.length === MAX_ITEMS || state.room <= 0) break;
    $append(entries, arePairs ? `${show(state, item[0])} => ${show(state, item[1])}` : show(state, item));
  }
};

const margin = level => {
  let text = '\n';
  while (level-- > 0) text += '  ';
  return text;
};

const indented = (text, level, room) => $replaceMatches($call($stringSlice, text, 0, room > 0 ? room : 0), '\n', margin(level), true, false);

// Uses one line if that is short, and else one for each entry, or for each few of a long list.
const layOut = (entries, open, close, level) => {
  if (entries.length === 0) return open + close;
  let width = 2 * level + open.length + 10, widest = 0, isFlat = !has(open, '\n');
  for (let i = 0; i < entries.length; i++) {
    width += entries[i].length + 2;
    if (entries[i].length > widest) widest = entries[i].length;
    isFlat &&= !has(entries[i], '\n');
  }
  const isShort = isFlat && width <= LINE, fills = isFlat && close === ']' && entries.length > 6 && widest < LINE / 3;
  let text = open;
  for (let i = 0, column = LINE; i < entries.length; i++) {
    const staysOnLine = isShort || (fills && (column += entries[i].length + 2) <= LINE);
    if (!staysOnLine) column = 2 * level + 3 + entries[i].length;
    text += (i > 0 ? ',' : '') + (staysOnLine ? ' ' : margin(level + 1)) + entries[i];
  }
  return text + (isShort ? ' ' : margin(level)) + close;
};
