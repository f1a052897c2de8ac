// provides: DOMException $DOMException
'use strict';

// The names that have a code, at that index.
const names = [
  '', 'IndexSizeError', '', 'HierarchyRequestError', 'WrongDocumentError', 'InvalidCharacterError', '', 'NoModificationAllowedError',
  'NotFoundError', 'NotSupportedError', 'InUseAttributeError', 'InvalidStateError', 'SyntaxError', 'InvalidModificationError',
  'NamespaceError', 'InvalidAccessError', '', 'TypeMismatchError', 'SecurityError', 'NetworkError', 'AbortError', 'URLMismatchError',
  'QuotaExceededError', 'TimeoutError', 'InvalidNodeTypeError', 'DataCloneError',
];

const $DOMException = $globalClass(class DOMException extends $Error {
  #message;
  #name;

  constructor(message = '', name = 'Error') {
    super(undefined, name);
    this.#message = `${message}`;
    this.#name = `${$isObject(name) ? name.name ?? 'Error' : name}`;
  }

  get name() { return this.#name; }
  get message() { return this.#message; }

  get code() {
    let code = 0;
    while (code < names.length && names[code] !== this.#name) code++;
    return code % names.length;
  }
});
