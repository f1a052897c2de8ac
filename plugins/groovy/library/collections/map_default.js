// provides: $mapWithDefault
// Map.withDefault.
'use strict';

const MapWithDefault = $defineClass('groovy.lang.MapWithDefault', $Map);

$methods(MapWithDefault, {
  entries$() { return this.map.entries$(); },
  cursor$() { return this.map.cursor$(); },
  keys$() { return this.map.keys$(); },
  values$() { return this.map.values$(); },
  javaText$() { $refuse('The text that Java gives a map with a default'); },
  size$0() { return this.map.size$0(); },
  containsKey$1(key) { return this.map.containsKey$1(key); },
  put$2(key, value) { return this.map.put$2(key, value); },
  remove$1(key) { return this.map.remove$1(key); },
  keySet$0() { return this.map.keySet$0(); },
  get$1(key) {
    const map = this.map;
    if (map.containsKey$1(key)) return map.get$1(key);
    const value = this.closure(key);
    map.put$2(key, value);
    return value;
  },
});

function $mapWithDefault(map, closure) {
  const view = $new(MapWithDefault);
  view.map = map;
  view.closure = closure;
  return view;
}
