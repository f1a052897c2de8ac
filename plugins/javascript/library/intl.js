// provides: Intl
'use strict';

// The state of an Intl object, kept on an object that was made with any prototype.
class Slots extends function (object) { return object; } {
  #state;

  constructor(object, state) {
    super(object);
    this.#state = state;
  }

  static of(object, className, method) {
    if ($isObject(object) && #state in object && object.#state.className === className) return object.#state;
    throw new $TypeError(`Method Intl.${className}.prototype.${method} called on incompatible receiver ${$describe(object)}`);
  }
}

const Intl = $define({}, { [$Symbol.toStringTag]: 'Intl' });

// The three oldest classes can also be called without new.
const defineClass = (className, needsNew, methods) => {
  const prototype = $create($ObjectPrototype);
  const constructor = {
    [className]: function (locales = undefined, options = undefined) {
      if (new.target === undefined && needsNew) throw new $TypeError(`Constructor Intl.${className} requires 'new'`);
      const request = $intlRequest(className, locales, options);
      $host(className, request, 'constructor');
      return new Slots(new.target === undefined ? $create(prototype) : this, { className, request, bound: undefined });
    },
  }[className];
  $putOwn(constructor, 'prototype', 0, prototype);
  $define(constructor, {
    supportedLocalesOf(locales, options = undefined) {
      const request = $intlRequest('Locale', locales, options);
      return $host('supportedLocales', request[0], request[1]);
    },
  });
  $define($define(prototype, methods), {
    constructor,
    resolvedOptions() { return $parseJSON($host(className, Slots.of(this, className, 'resolvedOptions').request, 'resolvedOptions')); },
    [$Symbol.toStringTag]: `Intl.${className}`,
  });
  $define(Intl, { [className]: constructor });
};

// Takes types and values in turn.
const toParts = (list, unit) => {
  const parts = [];
  for (let i = 0; i < list.length; i += 2) {
    const type = list[i], value = list[i + 1];
    $append(parts, unit === undefined || type === 'literal' ? { type, value } : { type, value, unit });
  }
  return parts;
};

defineClass('NumberFormat', false, {
  get format() {
    const state = Slots.of(this, 'NumberFormat', 'format');
    return state.bound ??= value => $intlNumber(state.request, 'format', value);
  },
  formatToParts(value) { return toParts($intlNumber(Slots.of(this, 'NumberFormat', 'formatToParts').request, 'formatToParts', value)); },
});

const formatDate = (state, method, date) => $host('DateTimeFormat', state.request, method, date === undefined ? $host('now') : +date);

defineClass('DateTimeFormat', false, {
  get format() {
    const state = Slots.of(this, 'DateTimeFormat', 'format');
    return state.bound ??= date => formatDate(state, 'format', date);
  },
  formatToParts(date) { return toParts(formatDate(Slots.of(this, 'DateTimeFormat', 'formatToParts'), 'formatToParts', date)); },
});

const comparator = request => {
  const collation = $host('Collator', request, 'collation');
  return (a, b) => $intlCompare(request, collation, `${a}`, `${b}`);
};

defineClass('Collator', false, {
  get compare() {
    const state = Slots.of(this, 'Collator', 'compare');
    return state.bound ??= comparator(state.request);
  },
});

defineClass('PluralRules', true, {
  select(value) { return $host('PluralRules', Slots.of(this, 'PluralRules', 'select').request, 'select', +value); },
});

defineClass('RelativeTimeFormat', true, {
  format(value, unit) { return $host('RelativeTimeFormat', Slots.of(this, 'RelativeTimeFormat', 'format').request, 'format', +value, `${unit}`); },
  formatToParts(value, unit) {
    const list = $host('RelativeTimeFormat', Slots.of(this, 'RelativeTimeFormat', 'formatToParts').request, 'formatToParts', +value, unit = `${unit}`);
    return toParts(list, unit[unit.length - 1] === 's' ? $call($stringSlice, unit, 0, -1) : unit);
  },
});

const listParts = (formatter, method, iterable = []) => {
  const { request } = Slots.of(formatter, 'ListFormat', method), items = [], list = [];
  for (const item of iterable) {
    if (typeof item !== 'string') throw new $TypeError(`Iterable yielded ${$describe(item)} which is not a string`);
    $append(items, item);
  }
  const last = items.length - 1;
  const joints = last > 0 && $host('ListFormat', request, 'joints', items.length, $call($stringSlice, items[last], 0, 3));
  for (let i = 0; i <= last; i++) {
    const joint = i === 0 ? '' : joints[i === last ? 1 : 0];
    if (joint !== '') $append(list, { type: 'literal', value: joint });
    $append(list, { type: 'element', value: items[i] });
  }
  return list;
};

defineClass('ListFormat', true, {
  format(list) {
    let text = '';
    for (let parts = listParts(this, 'format', list), i = 0; i < parts.length; i++) text += parts[i].value;
    return text;
  },
  formatToParts(list) { return listParts(this, 'formatToParts', list); },
});

$define($globalThis, { Intl });
