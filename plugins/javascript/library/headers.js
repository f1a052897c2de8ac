// provides: Headers $Headers $listHeaders $receivedHeaders
// The headers of requests and responses.
'use strict';

let sortedOf, receive; // the class defines these, to reach its private fields

const nameOf = name => $host('headerName', `${name}`);
const byName = (a, b) => a[0] < b[0] ? -1 : 1;

const join = (name, values) => {
  let text = values[0];
  for (let i = 1; i < values.length; i++) text += (name === 'cookie' ? '; ' : ', ') + values[i];
  return text;
};

class HeadersIterator {
  #headers; #pick; #at = 0;

  constructor(headers, pick) {
    sortedOf(this.#headers = headers);
    this.#pick = pick;
  }

  next() {
    const pairs = sortedOf(this.#headers);
    if (this.#at >= pairs.length) return { value: undefined, done: true };
    const pair = pairs[this.#at++];
    return { value: this.#pick(pair[0], pair[1]), done: false };
  }
}
$setPrototypeOf(HeadersIterator.prototype, $IteratorPrototype);
$define(HeadersIterator.prototype, { [$Symbol.toStringTag]: 'Headers Iterator' });

const $Headers = $globalClass(class Headers {
  #values = $create(null); // lists, by name
  #sorted; // the pairs as they are iterated, until the next change
  #immutable = false;

  constructor(init = undefined) {
    if (init === undefined) return;
    if (!$isObject(init)) throw new $TypeError('Headers must be given as an object or as pairs');
    if (init[$Symbol.iterator] == null) {
      for (let names = $ownKeys(init, 5), i = 0; i < names.length; i++) this.#add(nameOf(names[i]), this.#check(init[names[i]]));
      return;
    }
    for (const item of init) {
      const pair = $isObject(item) ? [...item] : [];
      if (pair.length !== 2) throw new $TypeError('Each header must be a [name, value] pair');
      this.#add(nameOf(pair[0]), this.#check(pair[1]));
    }
  }

  append(name, value) {
    if ($argumentCount() < 2) throw new $TypeError('Headers.append needs a name and a value');
    this.#add(nameOf(name), this.#check(value));
  }

  set(name, value) {
    if ($argumentCount() < 2) throw new $TypeError('Headers.set needs a name and a value');
    this.#values[nameOf(name)] = [this.#check(value)];
    this.#sorted = undefined;
  }

  delete(name) {
    this.#check('');
    delete this.#values[nameOf(name)];
    this.#sorted = undefined;
  }

  get(name) {
    const values = this.#values[name = nameOf(name)];
    return values === undefined ? null : join(name, values);
  }

  has(name) { return this.#values[nameOf(name)] !== undefined; }

  getSetCookie() {
    const cookies = this.#values['set-cookie'];
    return cookies === undefined ? [] : $copyPart(cookies, 0, cookies.length);
  }

  forEach(visit, self = undefined) {
    if (typeof visit !== 'function') throw new $TypeError(`${$describe(visit)} is not a function`);
    for (let i = 0, pairs; i < (pairs = sortedOf(this)).length; i++) $call(visit, self, pairs[i][1], pairs[i][0], this);
  }

  keys() { return new HeadersIterator(this, name => name); }
  values() { return new HeadersIterator(this, (name, value) => value); }
  entries() { return new HeadersIterator(this, (name, value) => [name, value]); }

  // Every change passes here.
  #check(value) {
    if (this.#immutable) throw new $TypeError('The headers of a fetched response are immutable');
    return $host('headerValue', `${value}`);
  }

  #add(name, value) {
    $append(this.#values[name] ??= [], value);
    this.#sorted = undefined;
  }

  static {
    sortedOf = headers => {
      if (headers.#sorted !== undefined) return headers.#sorted;
      const pairs = [];
      for (const name in headers.#values) {
        const values = headers.#values[name];
        if (name !== 'set-cookie') $append(pairs, [name, join(name, values)]);
        else for (let i = 0; i < values.length; i++) $append(pairs, [name, values[i]]);
      }
      $mergeSort(pairs, 0, pairs.length, byName);
      return headers.#sorted = pairs;
    };
    receive = list => {
      const headers = new Headers();
      for (let i = 0; i < list.length; i += 2) headers.#add(list[i], list[i + 1]);
      headers.#immutable = true;
      return headers;
    };
  }
});
$putOwn($Headers.prototype, $Symbol.iterator, 5, $Headers.prototype.entries);

// Gives names and values in turn, as the host takes them.
function $listHeaders(headers) {
  const list = [];
  for (let pairs = sortedOf(headers), i = 0; i < pairs.length; i++) {
    $append(list, pairs[i][0]);
    $append(list, pairs[i][1]);
  }
  return list;
}

// Makes immutable headers of such a list.
function $receivedHeaders(list) {
  return receive(list);
}
