// provides: $Properties
// java.util.Properties, which keeps its entries in a ConcurrentHashMap as Java's does.
'use strict';

const $Properties = $defineClass('java.util.Properties', $Map);

const ENTRY = '(?s)((?:[^\\\\=: \\t\\f]++|\\\\.)*+)[ \\t\\f]*+[=:]?[ \\t\\f]*+(.*)';

const unescape = text => text.replaceAll$2('(?s)\\\\(u\\p{XDigit}{4}|.)', groups => {
  const code = groups[1];
  if (code === 'u') $raise('IllegalArgumentException', 'Malformed \\uxxxx encoding.');
  return code.length > 1 ? $fromCharCode($parseWhole(code.slice(1), 16, $INTEGER)) : '\t\n\r\f'['tnrf'.indexOf(code)] ?? code;
});

const escape = (text, spaces, isASCII) => text.replaceAll$2(`${spaces}|[\\\\=:#!\\t\\n\\r\\f]${isASCII ? '|[^ -~]' : ''}`, found => {
  if (found >= ' ' && found <= '~' || '\t\n\r\f'.includes(found)) return `\\${'tnrf'['\t\n\r\f'.indexOf(found)] ?? found}`;
  return $joinTexts('', found.split(''), unit => `\\u${$radixText(unit.charCodeAt(0), 16).toUpperCase().padStart(4, '0')}`);
});

const continues = line => {
  let end = line.length;
  while (end > 0 && line[end - 1] === '\\') end--;
  return (line.length - end) % 2 === 1;
};

$statics($Properties, {
  from$(value, how) { return how === $BY_AS && $isMap(value) ? this.new$0().leftShift$1(value) : undefined; },
  new$0() {
    const properties = $new(this);
    properties.map = $type('java.util.concurrent.ConcurrentHashMap').new$0();
    return properties;
  },
});

$methods($Properties, $nullFreeMethods);
$methods($Properties, $tableMethods);
$methods($Properties, {
  entries$() { return this.map.entries$(); },
  cursor$() { return this.map.cursor$(); },
  blank$() { return $Properties.new$0(); },
  copy$() { $refuse('Copying Properties'); },
  changedInLoop$() { $refuse('Changing Properties in a loop over them'); },
  toString$0() { return $javaText(this); },
  size$0() { return this.map.size$0(); },
  get$1(key) { return this.map.get$1(key); },
  containsKey$1(key) { return this.map.containsKey$1(key); },
  put$2(key, value) { return this.map.put$2(key, value); },
  putAll$1(other) { this.map.putAll$1(other); },
  remove$1(key) { return this.map.remove$1(key); },
  setProperty$2(key, value) { return this.put$2($stringArgument(key), $stringArgument(value)); },
  getProperty$1(key) { return this.getProperty$2(key, null); },
  getProperty$2(key, fallback) {
    const value = this.get$1($stringArgument(key)), otherwise = fallback == null ? null : $stringArgument(fallback);
    return typeof value === 'string' ? value : otherwise;
  },
  propertyNames$0() { return $putEntries($type('java.util.Hashtable').new$0(), this.entries$().each$1(entry => $argument(entry.key, $String))).keys$0(); },
  stringPropertyNames$0() {
    const names = $hashMap(undefined);
    for (const { key, value } of this.entries$()) {
      if (typeof key === 'string' && typeof value === 'string') names.put$2(key, value);
    }
    return $unmodifiable(names.keySet$0());
  },
  store$2(target, comment) {
    const isStream = $isInstance(target, $type('java.io.OutputStream'));
    if (comment != null && !$stringArgument(comment).matches$1('[ -~]*')) $refuse('This comment on properties');
    let text = `${comment == null ? '' : `#${comment}\n`}#${$show($type('java.util.Date').new$0())}\n`;
    for (const { key, value } of this.entries$()) text += `${escape($argument(key, $String), ' ', isStream)}=${escape($argument(value, $String), '^ ', isStream)}\n`;
    (isStream ? target : $writerArgument(target)).write$1(isStream ? $bytes(text) : text);
    target.flush$0();
  },
  load$1(source) {
    let entry = '';
    for (const whole of [...$readerOf(source, 'ISO-8859-1').readLines$0(), '']) {
      const line = whole.replaceFirst$2('^[ \\t\\f]+', '');
      if (entry === '' && (line === '' || line[0] === '#' || line[0] === '!')) continue;
      if (continues(line)) {
        entry += line.slice(0, -1);
        if (entry === '') $refuse('A line of properties that is a lone backslash');
        continue;
      }
      const parts = $matchesWhole($regex(ENTRY), entry + line);
      this.put$2(unescape(parts[1]), unescape(parts[2]));
      entry = '';
    }
  },
});
