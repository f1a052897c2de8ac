// provides: AggregateError $AggregateError
'use strict';

const prototype = $create($ErrorPrototype);

const $AggregateError = $globalConstructor(function AggregateError(errors, message, options = undefined) {
  return $define($newError(new.target && this, prototype, message, options), { errors: [...errors] });
}, prototype);

$setPrototypeOf($AggregateError, $Error);
$define(prototype, { name: 'AggregateError', message: '' });
