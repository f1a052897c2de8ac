// provides: $Builder $checkElement
// Builders for which each call is a node, and NodeBuilder. Each has open$(name, attributes, value), which gives a node, and close$(node).
'use strict';

const $Builder = $defineClass('groovy.util.BuilderSupport');

// Groovy would find these among a builder's own methods.
const ownMethods = ['createNode', 'getCurrent', 'getName', 'getProperty', 'nodeCompleted', 'setCurrent', 'setParent', 'setProperty'];

// In a script's closure, Groovy would start the script again, or sleep.
function $checkElement(name, args) {
  if (name === 'main' && args.every$1($isText) || name === 'run' && args.length === 0 || name === 'sleep' && $isNumber(args[0])) {
    $refuse(`An element called ${name} with these arguments`);
  }
}

$methods($Builder, {
  takesAnyMethod$: true,
  invokeMissing$(name, args) {
    if (ownMethods.includes(name)) $refuseMethod($typeName(this), name, args);
    $checkElement(name, args);
    const closure = typeof args.at(-1) === 'function' ? args.at(-1) : null, given = closure === null ? args : args.slice(0, -1);
    const mapAt = $isMap(given[0]) ? 0 : $isMap(given[1]) ? 1 : -1, valueAt = mapAt === 0 ? 1 : 0;
    if (given.length > (mapAt < 0 ? 1 : 2)) $noSuchMethod($classOf(this).name, name, args);
    const parent = this.current, node = this.open$(name, mapAt < 0 ? null : given[mapAt], valueAt < given.length ? given[valueAt] : $omitted);
    if (closure !== null) {
      this.current = node;
      closure.setDelegate$1(this);
      closure();
      this.current = parent;
    }
    this.close$(node);
    return node;
  },
  invokeMethod$1(name) { return this.invokeMissing$($stringArgument(name), []); },
  invokeMethod$2(name, args) { return this.invokeMissing$($stringArgument(name), args == null ? [] : $isList(args) || $isJavaArray(args) ? $listOf(args) : [args]); },
});

const NodeBuilder = $defineClass('groovy.util.NodeBuilder', $Builder);

$statics(NodeBuilder, {
  new$0() { return $new(this); },
  newInstance$0() { return $new(this); },
});

$methods(NodeBuilder, {
  open$(name, attributes, value) {
    return $Node.new$4(this.current, name, attributes ?? $hashMap(undefined), value === $omitted ? $type('groovy.util.NodeList').new$0() : value);
  },
  close$() {},
});
