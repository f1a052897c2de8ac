// provides: $ConfigObject
// ConfigObject: a map in which a missing property is another one.
'use strict';

const $ConfigObject = $defineClass('groovy.util.ConfigObject', $Map);

$statics($ConfigObject, {
  new$0() {
    const config = $new(this);
    config.map = {};
    return config;
  },
});

const flatten = (map, prefix, target) => {
  for (const { key, value } of map.entries$()) {
    if ($isMap(value)) flatten(value, `${prefix}${$javaText(key)}.`, target);
    else target.put$2(prefix + $javaText(key), value);
  }
  return target;
};

const merge = (config, other) => {
  for (const { key, value } of other.entries$()) {
    const old = config.get$1(key);
    if ($isMap(old) && old.size$0() > 0 && $isMap(value)) merge(old, value);
    else config.put$2(key, value);
  }
  return config;
};

$methods($ConfigObject, {
  entries$() { return this.map.entries$(); },
  cursor$() { return this.map.cursor$(); },
  blank$() { return {}; },
  copy$() { $refuse('Copying a ConfigObject'); },
  javaText$() { $refuse('The text that Java gives a ConfigObject'); },
  same$(other) { return this === other; }, // Java's equals is Object's
  hashCode$0() { return $call($ObjectClass.prototype.hashCode$0, this); },
  readKey$(name) {
    if (name === 'configFile') return null;
    if (!this.containsKey$1(name)) this.put$2(name, $ConfigObject.new$0());
    return this.get$1(name);
  },
  getAt$1(key) { return typeof key === 'string' ? this.readKey$(key) : $refuseArgument(key); },
  size$0() { return this.map.size$0(); },
  get$1(key) { return this.map.get$1(key); },
  containsKey$1(key) { return this.map.containsKey$1(key); },
  put$2(key, value) { return this.map.put$2(key, value); },
  remove$1(key) { return this.map.remove$1(key); },
  isSet$1(name) { return this.containsKey$1($stringArgument(name)) && ($classOf(this.get$1($show(name))) !== $ConfigObject || this.get$1($show(name)).size$0() > 0); },
  merge$1(other) { return merge(this, $argument(other, $ConfigObject)); },
  flatten$0() { return flatten(this, '', $ConfigObject.new$0()); },
  toProperties$0() {
    const properties = $Properties.new$0();
    for (const { key, value } of flatten(this, '', $Properties.new$0()).entries$()) properties.put$2(key, $javaText(value));
    return properties;
  },
});
