// provides: structuredClone
'use strict';

const ATTACHED = 0, OFFSET = 1, BUFFER = 2, LENGTH = 3, TYPE = 4; // what $view tells
const DATA_VIEW = 12, ARRAY_BUFFER = 13; // types
const ENUMERABLE_STRINGS = 5, ACCESSOR = 8;

const refusal = value => new $DOMException(`${$describe(value)} could not be cloned.`, 'DataCloneError');

const errorClasses = {
  __proto__: null,
  EvalError: $EvalError, RangeError: $RangeError, ReferenceError: $ReferenceError, SyntaxError: $SyntaxError, TypeError: $TypeError, URIError: $URIError,
};

const cloneError = (error, clone, remember) => {
  if ($inherits(error, $DOMException.prototype)) return remember(new $DOMException(error.message, error.name));
  const { name } = error, copy = remember($error((errorClasses[name] ?? $Error).prototype));
  const isData = key => $ownAttributes(error, key) >= 0 && !($ownAttributes(error, key) & ACCESSOR);
  $putOwn(copy, 'stack', 5, `${error.stack}`);
  if (isData('message')) $putOwn(copy, 'message', 5, `${error.message}`);
  if (isData('cause')) $putOwn(copy, 'cause', 5, clone(error.cause));
  return copy;
};

const cloneView = (view, type, clone) => {
  if (!$view(view, ATTACHED)) throw refusal(view);
  if (type === ARRAY_BUFFER) return $joinBytes([view]);
  const { prototype } = type === DATA_VIEW ? $DataView : $typedArrays[type];
  return $newView(prototype, type, $view(view, LENGTH), clone($view(view, BUFFER)), $view(view, OFFSET));
};

// Clones one value, and all that it holds. Copies has what is already cloned.
const cloner = copies => function clone(value) {
  if (typeof value === 'symbol') throw refusal(value);
  if (!$isObject(value)) return value;
  let copy = $call($mapGet, copies, value);
  if (copy !== undefined) return copy;
  const remember = made => ($call($mapSet, copies, value, made), made);
  const kind = $className(value);
  switch (kind) {
    case 'Array':
      copy = $newArray(value.length);
      break;
    case 'Object':
    case 'TypedArray': {
      const type = $view(value, TYPE), prototype = $getPrototypeOf(value);
      if (type !== undefined) return remember(cloneView(value, type, clone));
      if (prototype !== $ObjectPrototype && prototype !== null && $builtInClass(value) !== undefined) throw refusal(value);
      copy = {};
      break;
    }
    case 'Map':
    case 'Set': {
      const items = [];
      copy = remember(kind === 'Map' ? new $Map() : new $Set());
      for (const item of $walk(value)) $append(items, item);
      for (let i = 0; i < items.length; i++) {
        if (kind === 'Map') $call($mapSet, copy, clone(items[i][0]), clone(items[i][1]));
        else $call($setAdd, copy, clone(items[i]));
      }
      return copy;
    }
    case 'Date': return remember($newDate($timeOf(value), $Date.prototype));
    case 'RegExp': return remember($regexp($patternOf(value)));
    case 'Wrapper': return remember($Object(clone($unwrap(value))));
    case 'Error': return cloneError(value, clone, remember);
    default: throw refusal(value);
  }
  remember(copy);
  for (let keys = $ownKeys(value, ENUMERABLE_STRINGS), i = 0; i < keys.length; i++) {
    if ($ownAttributes(value, keys[i]) >= 0) $putOwn(copy, keys[i], 7, clone(value[keys[i]]));
  }
  return copy;
};

$define($globalThis, {
  structuredClone(value, options = undefined) {
    if ($argumentCount() === 0) throw new $TypeError('The "value" argument must be specified');
    const transfer = options?.transfer === undefined ? [] : [...options.transfer];
    for (let i = 0; i < transfer.length; i++) {
      if ($view(transfer[i], TYPE) !== ARRAY_BUFFER || !$view(transfer[i], ATTACHED)) throw refusal(transfer[i]);
    }
    const copy = cloner(new $Map())(value);
    for (let i = 0; i < transfer.length; i++) $detach(transfer[i]);
    return copy;
  },
});
