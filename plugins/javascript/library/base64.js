// provides: atob btoa
'use strict';

const convert = (service, count, text) => {
  if (count === 0) throw new $TypeError('The "input" argument must be specified');
  text = `${text}`;
  try {
    return $convertText(service, text);
  } catch (error) {
    throw $getPrototypeOf(error) === $SyntaxError.prototype ? new $DOMException(error.message, 'InvalidCharacterError') : error;
  }
};

$define($globalThis, {
  atob(text) { return convert('atob', $argumentCount(), text); },
  btoa(text) { return convert('btoa', $argumentCount(), text); },
});
