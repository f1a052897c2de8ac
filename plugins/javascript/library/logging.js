// provides: $log
// What the methods of console write, when something listens.
'use strict';

let room; // how many more characters are wanted
let indent = '';
const counts = $create(null), timers = $create(null);

const slice = (text, start, end) => $call($stringSlice, text, start, end);
const show = (value, depth) => $inspect(value, room, depth);
const plain = value => typeof value === 'string' ? slice(value, 0, room) : show(value);

const json = value => {
  try {
    return slice(`${$stringify(value, undefined, '', 0)}`, 0, room);
  } catch {
    return '[Circular]';
  }
};

const number = (value, convert) => typeof value === 'symbol' ? 'NaN' : show(convert(value));

const specifiers = {
  __proto__: null,
  s: value => !$isObject(value) ? plain(value) : $isBuiltIn(value.toString) && typeof value !== 'function' ? show(value, 0) : plain(`${value}`),
  d: value => typeof value === 'bigint' ? show(value) : number(value, x => +x),
  i: value => typeof value === 'bigint' ? show(value) : number(value, $parseInt),
  f: value => number(value, $parseFloat),
  j: json,
  o: value => show(value, 4),
  O: show,
  c: () => '',
};

const format = args => {
  let text = '', used = 0;
  if (typeof args[0] === 'string' && args.length > 1) {
    const template = args[used++];
    let done = 0;
    for (let at = 0; text.length < room && (at = $call($stringIndexOf, template, '%', at)) >= 0; at += 2) {
      const letter = template[at + 1];
      if (letter !== '%' && (used === args.length || !(letter in specifiers))) continue;
      text += slice(template, done, at) + (letter === '%' ? letter : specifiers[letter](args[used++]));
      done = at + 2;
    }
    text += plain(slice(template, done));
  }
  for (; used < args.length && text.length < room; used++) text += (used > 0 ? ' ' : '') + plain(args[used]);
  return text;
};

const MAX_ROWS = 1000, MAX_COLUMNS = 100, MAX_CELL = 200;

const padded = (text, width, filler) => {
  while (text.length < width) text += filler;
  return text;
};

const table = args => {
  const data = args[0], wanted = args[1];
  if (!$isObject(data)) return format(args);
  const columns = { __proto__: null }, names = ['(index)'], rows = [names];
  const column = name => columns[name] ??= ($append(names, `${name}`), names.length - 1);
  const cell = value => $replaceMatches($inspect(value, MAX_CELL, 0), '\n', ' ', true, false);
  for (let i = 0; i < wanted?.length && i < MAX_COLUMNS; i++) column(wanted[i]);
  const addRow = (key, item) => {
    const row = { __proto__: null, 0: cell(key) };
    if (typeof key === 'string') row[0] = slice(key, 0, MAX_CELL);
    if (!$isObject(item)) row[column('Values')] = cell(item);
    for (let keys = $isObject(item) ? $ownKeys(item, 5) : [], i = 0; i < keys.length && i < MAX_COLUMNS; i++) {
      if (keys[i] in columns || (wanted === undefined && names.length < MAX_COLUMNS)) row[column(keys[i])] = cell(item[keys[i]]);
    }
    $append(rows, row);
  };
  const kind = $className(data);
  if (kind === 'Map' || kind === 'Set') {
    for (const item of $walk(data)) {
      if (rows.length > MAX_ROWS) break;
      addRow(rows.length - 1, kind === 'Map' ? { Key: item[0], Values: item[1] } : item);
    }
  }
  for (let keys = $ownKeys(data, 5), i = 0; i < keys.length && i < MAX_ROWS; i++) addRow(keys[i], data[keys[i]]);
  return grid(rows, names.length);
};

const grid = (rows, count) => {
  const widths = [];
  for (let x = 0; x < count; x++) {
    $append(widths, 0);
    for (let y = 0; y < rows.length; y++) if (rows[y][x]?.length > widths[x]) widths[x] = rows[y][x].length;
  }
  const line = (edges, filler, row) => {
    let text = '';
    for (let x = 0; x < count; x++) text += edges[x === 0 ? 0 : 1] + padded(filler + (row?.[x] ?? ''), widths[x] + 2, filler);
    return text + edges[2];
  };
  let text = `${line('┌┬┐', '─')}\n${line('│││', ' ', rows[0])}\n${line('├┼┤', '─')}\n`;
  for (let y = 1; y < rows.length && text.length < room; y++) text += `${line('│││', ' ', rows[y])}\n`;
  return text + line('└┴┘', '─');
};

const labelOf = args => args[0] === undefined ? 'default' : `${args[0]}`;

const elapsed = (args, ends) => {
  const label = labelOf(args), start = timers[label];
  if (start === undefined) return `No such label '${label}'`;
  if (ends) delete timers[label];
  let text = `${label}: ${$toInteger(($host('ticks') - start) * 1000) / 1000}ms`;
  for (let i = 1; !ends && i < args.length && text.length < room; i++) text += ` ${plain(args[i])}`;
  return text;
};

// Each gives the text to write, if there is any.
const methods = {
  log: format,
  table,
  group: args => args.length > 0 ? format(args) : undefined,
  groupEnd() { indent = slice(indent, 2); },
  trace: args => `Trace${args.length > 0 ? ': ' : ''}${format(args)}${$host('stack', $unwrap($error($ErrorPrototype)))}`,
  assert: args => `Assertion failed${args.length > 0 ? ': ' : ''}${format(args)}`,
  dir: args => show(args[0], args[1]?.depth === null ? 1 / 0 : args[1]?.depth),
  count(args) {
    const label = labelOf(args);
    return `${label}: ${counts[label] = (counts[label] ?? 0) + 1}`;
  },
  countReset(args) { delete counts[labelOf(args)]; },
  time(args) { timers[labelOf(args)] ??= $host('ticks'); },
  timeLog: args => elapsed(args, false),
  timeEnd: args => elapsed(args, true),
};

const MAX_INDENT = 64, MAX_LINE = 1 << 19; // the host takes 2 MiB at a time

function $log(level, method, args, wanted) {
  room = wanted < MAX_LINE ? wanted : MAX_LINE;
  let text = methods[method](args);
  if (text !== undefined) {
    if (indent !== '') text = indent + $replaceMatches(plain(text), '\n', `\n${indent}`, true, false);
    $host('log', level, plain(text));
  }
  if (method === 'group' && indent.length < MAX_INDENT) indent += '  ';
}
