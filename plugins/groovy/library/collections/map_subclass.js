// provides: $extendMap $accessOrderedMap
// A script's class that extends HashMap or LinkedHashMap, and the order of access, which together make a cache.
'use strict';

const { get$1, put$2, putComputed$ } = $hashMap(undefined);

const touch = (table, key) => {
  const node = table.isByAccess ? $findNode(table, key) : null, ring = table.ring;
  if (node === null || node.after === ring) return;
  node.before.after = node.after;
  node.after.before = node.before;
  node.before = ring.before;
  node.after = ring;
  node.before.after = ring.before = node;
  table.removals = (table.removals ?? 0) + 1;
};

const storing = store => function (key, value) {
  const count = this.count, old = $call(store, this, key, value);
  if (this.count === count) touch(this, key);
  else if (this.ring !== null && $responds(this, 'removeEldestEntry', 1) && $truth(this.removeEldestEntry$1(this.ring.after))) this.remove$1(this.ring.after.key);
  return old;
};

const cacheMethods = {
  put$2: storing(put$2),
  putComputed$: storing(putComputed$),
  get$1(key) {
    touch(this, key);
    return $call(get$1, this, key);
  },
  writeKey$(value, name) { return $findField($classOf(this), name) !== undefined || $responds(this, `set${$capitalized(name)}`, 1) ? $refuse(`Assigning the property ${name} of a map`) : this.put$2(name, value); },
  clone$0() { $refuse(`Copying this ${$typeName(this)}`); },
  // Runs one of Java's constructors.
  construct$(args) {
    const [first = 16, factor, isByAccess = false] = args, isLinked = $isInstance(this, $LinkedHashMap), isCopy = args.length === 1 && $isMap(first);
    if (args.length > (isLinked ? 3 : 2)) $refuseMethod($typeName(this), 'new', args);
    if (args.length > 1) $checkLoadFactor(factor);
    $initializeTable(this, isCopy ? undefined : $capacityArgument(first), isLinked);
    this.isByAccess = $booleanArgument(isByAccess);
    if (isCopy) this.putAll$1(first);
  },
};

const AccessOrdered = $newClass('AccessOrdered', $LinkedHashMap, [], undefined, false);
$methods(AccessOrdered, cacheMethods);
$methods(AccessOrdered, { class$: $LinkedHashMap });

function $accessOrderedMap(args) {
  const map = $new(AccessOrdered);
  map.construct$(args);
  return map;
}

// The library's methods call each other where Java's do not, so none may be overridden.
function $extendMap(type, methods) {
  if (!type.parent.isDeclared) {
    $methods(type, cacheMethods);
    $methods(type, { json$: $Map.prototype.json$, invokeMissing$: $Map.prototype.invokeMissing$ });
  }
  for (const [name, , variant] of methods) {
    if (type.parent.prototype[`${name}$${variant[1].length}`] !== undefined && name !== 'removeEldestEntry' || name === 'set') $refuse(`Overriding ${name} in a map`);
  }
}
