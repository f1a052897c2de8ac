// provides: $unmodifiable $constantView $immutableList $immutableSet $immutableMap $immutableEntry
// Views that cannot be changed, and List.of, Set.of and Map.of.
'use strict';

const SimpleEntry = $defineClass('java.util.AbstractMap$SimpleEntry', $MapEntry);
const ImmutableEntry = $defineClass('java.util.AbstractMap$SimpleImmutableEntry', $MapEntry);

const entryStatics = {
  new$2(key, value) {
    const entry = $new(this);
    entry.key = key;
    entry.value = value;
    return entry;
  },
};

$statics(SimpleEntry, entryStatics);
$statics(ImmutableEntry, entryStatics);
$methods(ImmutableEntry, { setValue$1: $unsupported });

const ViewedEntry = $privateClass('Entry', $MapEntry, { setValue$1: $unsupported });

function $immutableEntry(key, value) { return $call(entryStatics.new$2, ViewedEntry, key, value); }

// Groovy finds a method by the types of its arguments, before the method can fail.
const withIndex = index => $unsupported($intArgument(index)), withClosure = (...args) => $unsupported($closureArgument(args.at(-1)));

const typedMutators = $create(null);
$define(typedMutators, {
  add$2: withIndex, removeAt$1: withIndex,
  removeIf$1: withClosure, replaceAll$1: withClosure, compute$2: withClosure, computeIfAbsent$2: withClosure, computeIfPresent$2: withClosure, merge$3: withClosure,
  addAll$1(items) { $unsupported($isJavaArray(items) || $collectionArgument(items)); },
  addAll$2(index, items) { withIndex(index, $collectionArgument(items)); },
  putAll$1(map) { $unsupported($mapArgument(map)); },
});

const viewClass = (name, parent, methods, mutators) => {
  const type = $privateClass(name, parent, methods);
  for (const key of `clear$0 remove$1 ${mutators}`.split(' ')) type.prototype[key] = typedMutators[key] ?? $unsupported;
  $methods(type, {
    size$0() { return this.source.size$0(); },
    revision$() { return this.source.revision$(); },
  });
  return type;
};

const MUTATORS = 'add$1 addAll$1 removeElement$1 removeIf$1';

const collectionMethods = {
  iterator$0() {
    const iterator = this.source.iterator$0();
    return $iterator(() => iterator.hasNext$0(), () => iterator.next$0(), $unsupported);
  },
  retainAll$1(which) { return (typeof which !== 'function' || !this.every$1(which)) && $call($Collection.prototype.retainAll$1, this, which); },
  contains$1(item) { return this.source.contains$1(this.rejectsNull ? $nonNull(item) : item); },
};

const CollectionView = viewClass('UnmodifiableCollection', $Collection, collectionMethods, MUTATORS);
const SetView = viewClass('UnmodifiableSet', $Set, collectionMethods, MUTATORS);
const ListView = viewClass('UnmodifiableList', $List, collectionMethods, `${MUTATORS} add$2 addAll$2 removeAt$1 replaceAll$1 rearrange$`);

$methods(ListView, {
  get$1(index) { return this.source.get$1(this.rejectsNull ? $checkIndex(this, index, false) : index); },
  indexOf$1(item) { return this.source.indexOf$1(this.rejectsNull ? $nonNull(item) : item); },
  lastIndexOf$1(item) { return this.source.lastIndexOf$1(this.rejectsNull ? $nonNull(item) : item); },
  subList$2(from, to) { return $unmodifiable(this.source.subList$2(from, to)); },
});

const MapView = viewClass('UnmodifiableMap', $Map, {
  entries$() { return this.source.collect$1($withArity(2, $immutableEntry)); },
  get$1(key) { return this.source.get$1(this.rejectsNull ? $nonNull(key) : key); },
  containsKey$1(key) { return this.source.containsKey$1(this.rejectsNull ? $nonNull(key) : key); },
  keySet$0() { return $unmodifiable($keySet(this)); },
  values$0() { return $unmodifiable($valuesView(this)); },
  entrySet$0() { return $unmodifiable($entrySet(this)); },
}, 'put$2 putAll$1 putIfAbsent$2 remove$2 replace$2 replace$3 replaceAll$1 compute$2 computeIfAbsent$2 computeIfPresent$2 merge$3');

const newView = (source, rejectsNull, type) => {
  const view = $new(type === $Collection ? CollectionView : $isMap(source) ? MapView : $isList(source) ? ListView : $isInstance(source, $Set) ? SetView : CollectionView);
  view.source = source;
  view.rejectsNull = rejectsNull;
  return view;
};

function $unmodifiable(source, type) { return newView(source, false, type); }
function $immutableList(items) { return newView(items.collect$1($nonNull), true); }

// The JVM shuffles Set.of and Map.of anew in each run, so no script can count on their order.
function $immutableSet(items, rejectsRepeats) {
  const set = $linkedSetOf([]);
  for (const item of items) {
    if (!set.add$1($nonNull(item)) && rejectsRepeats) $raise('IllegalArgumentException', `duplicate element: ${$javaText(item)}`);
  }
  return newView(set, true);
}

function $immutableMap(pairs) {
  const map = {};
  for (const [key, value] of pairs) {
    if (map.put$2($nonNull(key), $nonNull(value)) != null) $raise('IllegalArgumentException', `duplicate key: ${$javaText(key)}`);
  }
  return newView(map, true);
}

// An empty or singleton collection, or the like, in which a change fails only if it has something to do.
const constantMethods = {
  rearrange$(items) { return items.length < 2 ? this : $unsupported(); },
  addAll$1: $Collection.prototype.addAll$1,
  replaceAll$1(closure) { return $closureArgument(closure) && this.size$0() === 0 ? null : $unsupported(); },
};

function refuseChange() { $refuse('Removing from a collection that cannot be changed'); }

function $constantView(source) {
  const view = newView(source, false);
  $define(view, constantMethods);
  $define(view, { clear$0: refuseChange, remove$1: refuseChange, removeElement$1: refuseChange, removeIf$1: refuseChange, putAll$1: $Map.prototype.putAll$1 });
  return view;
}
