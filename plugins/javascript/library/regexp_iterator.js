// provides: $MatchIterator
// What matchAll gives.
'use strict';

const $MatchIterator = class {
  #regexp; // null once it is done
  #subject;
  #global;
  #unicode;

  constructor(regexp, subject, global, unicode) {
    this.#regexp = regexp;
    this.#subject = subject;
    this.#global = global;
    this.#unicode = unicode;
  }

  next() {
    if (!$isObject(this) || !(#regexp in this)) {
      throw new $TypeError(`%RegExpStringIterator%.prototype.next called on incompatible receiver ${$describe(this)}`);
    }
    const regexp = this.#regexp, match = regexp === null ? null : $exec(regexp, this.#subject);
    if (match !== null && this.#global) $passMatch(regexp, this.#subject, match, this.#unicode);
    else this.#regexp = null;
    return { value: match ?? undefined, done: match === null };
  }
};

const { prototype } = $MatchIterator;
delete prototype.constructor;
$setPrototypeOf($define(prototype, { [$Symbol.toStringTag]: 'RegExp String Iterator' }), $IteratorPrototype);
