// provides: $withPlainUnicode
// JsonGenerator, which is JsonOutput with options.
'use strict';

// Undoes the escapes of what lies beyond ASCII.
function $withPlainUnicode(json) {
  return json.replaceAll$2('\\\\(?:u(?!00[0-6])\\w{4}|.)', escape => escape.length === 2 ? escape : $parseJSON(`"${escape}"`));
}

const Generator = $defineInterface('groovy.json.JsonGenerator'), Options = $defineClass('groovy.json.JsonGenerator$Options');

$statics(Options, {
  new$0() {
    const options = $new(this);
    options.excluded = [];
    return options;
  },
});

$methods(Options, {
  excludeNulls$0() {
    this.skipsNulls = true;
    return this;
  },
  disableUnicodeEscaping$0() {
    this.keepsUnicode = true;
    return this;
  },
  excludeFieldsByName$any(...names) {
    for (const name of names.length === 1 && $isInstance(names[0], $Iterable) ? names[0] : names) this.excluded.push($textArgument(name));
    return this;
  },
  build$0() {
    const generator = $new(Generator);
    generator.skipsNulls = this.skipsNulls;
    generator.keepsUnicode = this.keepsUnicode;
    generator.excluded = this.excluded.slice();
    return generator;
  },
});

const pruned = (generator, value) => {
  if ($kind(value) === $ARRAY_LIST) return value.findAll$1(item => item != null || !generator.skipsNulls).collect$1(item => pruned(generator, item));
  if ($kind(value) !== $RECORD) return value;
  const record = {};
  for (const key of value.keys$()) {
    const item = value.get$1(key);
    if (!generator.excluded.includes(key) && !(generator.skipsNulls && item == null)) record.put$2(key, pruned(generator, item));
  }
  return record;
};

$methods(Generator, {
  toJson$1(value) {
    if (value == null && this.skipsNulls) return '';
    const json = $toJSON(pruned(this, $plainData(value)));
    return this.keepsUnicode ? $withPlainUnicode(json) : json;
  },
});

$statics($defineClass('groovy.json.StringEscapeUtils'), {
  escapeJava$1(text) {
    const escaped = $toJSON($stringArgument(text)).slice(1, -1);
    return escaped.replaceAll$2('\\\\(?:u\\w{4}|.)', escape => escape.slice(0, 2) + escape.slice(2).toUpperCase());
  },
});
