// provides: $plainData
// groovy.json.
'use strict';

const MAX_DEPTH = 1000;

// Gives a copy of a value that $writeJSON can write.
function $plainData(value, depth = 0) {
  const kind = $kind(value);
  if (kind === $DOUBLE || kind === $FLOAT) {
    if (value.isNaN$0()) $raise('JsonException', "Number NaN can't be serialized as JSON: NaN are not allowed in JSON.");
    if (value.isInfinite$0()) $raise('JsonException', `Number ${$show(value)} can't be serialized as JSON: infinite are not allowed in JSON.`);
  }
  if (!$isObject(value)) return value;
  if (depth >= MAX_DEPTH) $refuse(`JSON that is nested more than ${MAX_DEPTH} deep, or holds itself,`);
  if (kind !== $ARRAY_LIST && kind !== $RECORD) return $plainData(value.json$(), depth);
  if (kind === $ARRAY_LIST) return value.collect$1(item => $plainData(item, depth + 1));
  const record = {};
  for (const key of value.keys$()) record.put$2(key, $plainData(value.get$1(key), depth + 1));
  return record;
}
