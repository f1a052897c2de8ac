// Error and its subclasses.
'use strict';

function $isError(value) {
  return $isObject(value) && $className(value) === 'Error';
}

// Makes what a constructor of errors returns. Self is its this, if it was constructed.
function $newError(self, defaultPrototype, message, options) {
  const error = $error(self === undefined ? defaultPrototype : $getPrototypeOf(self));
  if (message !== undefined) $putOwn(error, 'message', 5, `${message}`);
  if ($isObject(options) && 'cause' in options) $putOwn(error, 'cause', 5, options.cause);
  return error;
}

function $errorClass(name, prototype, parent) {
  const constructor = {
    [name]: function (message, options = undefined) {
      return $newError(new.target && this, prototype, message, options);
    },
  }[name];
  if (parent !== undefined) $setPrototypeOf(constructor, parent);
  $globalConstructor(constructor, prototype);
  $define(prototype, { name, message: '' });
  return constructor;
}

const $Error = $errorClass('Error', $ErrorPrototype);
const $TypeError = $errorClass('TypeError', $errorPrototypes[1], $Error);
const $RangeError = $errorClass('RangeError', $errorPrototypes[2], $Error);
const $ReferenceError = $errorClass('ReferenceError', $errorPrototypes[3], $Error);
const $SyntaxError = $errorClass('SyntaxError', $errorPrototypes[4], $Error);
const $URIError = $errorClass('URIError', $errorPrototypes[5], $Error);
const $EvalError = $errorClass('EvalError', $create($ErrorPrototype), $Error);
delete $intrinsics.errorPrototypes;

const headline = error => {
  const name = error.name, nameText = name === undefined ? 'Error' : `${name}`;
  const message = error.message, messageText = message === undefined ? '' : `${message}`;
  return nameText === '' ? messageText : messageText === '' ? nameText : `${nameText}: ${messageText}`;
};

$define($ErrorPrototype, {
  toString() {
    if (!$isObject(this)) throw new $TypeError('Error.prototype.toString needs an object');
    return headline(this);
  },
  get stack() { return $isError(this) ? headline(this) + $host('stack', $unwrap(this)) : undefined; },
  set stack(stack) { $defineProperty(this, 'stack', { __proto__: null, value: stack, writable: true, configurable: true }); },
});

$define($Error, {
  // V8's, which error classes often call.
  captureStackTrace(object) {
    if (!$isError(object)) $define($Object(object), { stack: headline(object) + $host('stack', $unwrap($error($ErrorPrototype))) });
  },
});
