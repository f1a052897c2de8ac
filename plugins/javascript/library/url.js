// provides: URL URLSearchParams $URLSearchParams
// URLs, which the host parses, and their queries.
'use strict';

// The parts of a URL, as the host lists them.
const PARTS = ['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];
const HREF = 0, ORIGIN = 1, SEARCH = 9;

let stateOf; // of a URLSearchParams

const parse = (url, base) => base === undefined ? $host('parseURL', `${url}`) : $host('parseURL', `${url}`, `${base}`);

const requireURL = (url, base) => {
  const parts = parse(url = `${url}`, base);
  if (parts !== undefined) return parts;
  const error = new $TypeError('Invalid URL');
  $putOwn(error, 'code', 7, 'ERR_INVALID_URL');
  $putOwn(error, 'input', 7, url);
  throw error;
};

const readQuery = text => $host('decodeForm', text[0] === '?' ? $call($stringSlice, text, 1) : text);

$globalClass(class URL {
  #parts;
  #params;

  constructor(url, base = undefined) { this.#parts = requireURL(url, base); }

  static canParse(url, base = undefined) { return parse(url, base) !== undefined; }
  static parse(url, base = undefined) { return parse(url, base) === undefined ? null : new URL(url, base); }

  get searchParams() { return this.#params ??= new $URLSearchParams(this.#parts[SEARCH]); }
  toString() { return this.#current()[HREF]; }
  toJSON() { return this.#current()[HREF]; }

  // The query takes in changes to searchParams only when it is needed, so that
  // adding many is not quadratic.
  #current() {
    const state = this.#params && stateOf(this.#params);
    if (state?.changed) {
      const query = $host('encodeForm', state.fields);
      this.#change(SEARCH, query);
      state.changed = false;
    }
    return this.#parts;
  }

  #change(part, text) {
    this.#parts = part === HREF ? requireURL(text) : $host('changeURL', this.#parts[HREF], PARTS[part], text) ?? this.#parts;
  }

  static #defineAccessor(part) {
    const name = PARTS[part], accessors = {
      get [name]() { return this.#current()[part]; },
      set [name](value) {
        const text = `${value}`;
        this.#current();
        this.#change(part, text);
        if (this.#params && (part === HREF || part === SEARCH)) stateOf(this.#params).fields = readQuery(this.#parts[SEARCH]);
      },
    };
    $putOwn(this.prototype, name, 14, $ownValue(accessors, name, 0), part === ORIGIN ? undefined : $ownValue(accessors, name, 1));
  }

  static {
    for (let part = 0; part < PARTS.length; part++) this.#defineAccessor(part);
  }
});

const scalars = value => $call($toWellFormed, `${value}`);

const required = (count, wanted) => {
  if (count < wanted) throw new $TypeError(`The "name" ${wanted > 1 ? 'and "value" arguments' : 'argument'} must be specified`);
};

class ParamsIterator {
  #state; #pick; #at = 0;

  constructor(state, pick) {
    this.#state = state;
    this.#pick = pick;
  }

  next() {
    const { fields } = this.#state, at = this.#at;
    if (at >= fields.length) return { value: undefined, done: true };
    this.#at += 2;
    return { value: this.#pick(fields[at], fields[at + 1]), done: false };
  }
}
$setPrototypeOf(ParamsIterator.prototype, $IteratorPrototype);
$define(ParamsIterator.prototype, { [$Symbol.toStringTag]: 'URLSearchParams Iterator' });

const $URLSearchParams = $globalClass(class URLSearchParams {
  #state = { fields: [], changed: false }; // the fields are names and values in turn

  constructor(init = '') {
    if (!$isObject(init)) {
      this.#state.fields = readQuery(`${init}`);
    } else if (init[$Symbol.iterator] == null) {
      for (let names = $ownKeys(init, 5), i = 0; i < names.length; i++) this.#add(names[i], init[names[i]]);
    } else {
      for (const item of init) {
        const pair = $isObject(item) ? [...item] : [];
        if (pair.length !== 2) throw new $TypeError('Each query pair must be an iterable [name, value] tuple');
        this.#add(pair[0], pair[1]);
      }
    }
  }

  get size() { return this.#state.fields.length / 2; }

  append(name, value) {
    required($argumentCount(), 2);
    this.#add(name, value);
  }

  delete(name, value = undefined) {
    required($argumentCount(), 1);
    this.#remove(0, scalars(name), value === undefined ? value : scalars(value));
  }

  get(name) {
    required($argumentCount(), 1);
    const at = this.#find(0, scalars(name));
    return at < 0 ? null : this.#state.fields[at + 1];
  }

  getAll(name) {
    required($argumentCount(), 1);
    const values = [];
    name = scalars(name);
    for (let at = -2; (at = this.#find(at + 2, name)) >= 0;) $append(values, this.#state.fields[at + 1]);
    return values;
  }

  has(name, value = undefined) {
    required($argumentCount(), 1);
    return this.#find(0, scalars(name), value === undefined ? value : scalars(value)) >= 0;
  }

  set(name, value) {
    required($argumentCount(), 2);
    name = scalars(name);
    value = scalars(value);
    const at = this.#find(0, name);
    if (at < 0) return this.#add(name, value);
    this.#state.fields[at + 1] = value;
    this.#remove(at + 2, name);
  }

  sort() {
    const { fields } = this.#state, order = [];
    for (let at = 0; at < fields.length; at += 2) $append(order, at);
    $mergeSort(order, 0, order.length, (a, b) => fields[a] < fields[b] ? -1 : fields[a] > fields[b] ? 1 : 0);
    this.#state.fields = [];
    this.#state.changed = true;
    for (let i = 0; i < order.length; i++) this.#add(fields[order[i]], fields[order[i] + 1]);
  }

  forEach(visit, self = undefined) {
    $requireFunction(visit);
    for (let state = this.#state, at = 0; at < state.fields.length; at += 2) $call(visit, self, state.fields[at + 1], state.fields[at], this);
  }

  keys() { return new ParamsIterator(this.#state, name => name); }
  values() { return new ParamsIterator(this.#state, (name, value) => value); }
  entries() { return new ParamsIterator(this.#state, (name, value) => [name, value]); }
  toString() { return $host('encodeForm', this.#state.fields); }

  #add(name, value) {
    name = scalars(name);
    value = scalars(value);
    $append(this.#state.fields, name);
    $append(this.#state.fields, value);
    this.#state.changed = true;
  }

  // These two take any value when they are given none.

  #find(from, name, value) {
    for (let { fields } = this.#state, at = from; at < fields.length; at += 2) {
      if (fields[at] === name && (value === undefined || fields[at + 1] === value)) return at;
    }
    return -1;
  }

  #remove(from, name, value) {
    const { fields } = this.#state;
    let end = from;
    for (let at = from; at < fields.length; at += 2) {
      if (fields[at] === name && (value === undefined || fields[at + 1] === value)) continue;
      fields[end++] = fields[at];
      fields[end++] = fields[at + 1];
    }
    fields.length = end;
    this.#state.changed = true;
  }

  static {
    stateOf = params => params.#state;
    $define(this.prototype, { [$Symbol.iterator]: this.prototype.entries });
  }
});
