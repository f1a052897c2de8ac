// A global behaves alike whether or not its lazy file has run, as it may have for a warm snapshot.

equal(delete globalThis.WeakSet, true);
delete globalThis.WeakRef;
globalThis.WeakRef = 1;
equal([typeof WeakMap, typeof WeakSet, WeakRef], ['function', 'undefined', 1]);
equal([Reflect.deleteProperty(globalThis, 'atob'), typeof btoa, 'atob' in globalThis], [true, 'function', false]);

const heir = Object.create(globalThis);
heir.Date = 1;
equal([Object.keys(heir), typeof Date], [['Date'], 'function']);
equal(globalThis.__lookupGetter__('DataView'), undefined);

Object.freeze(globalThis);
globalThis.AggregateError = 1;
equal([typeof AggregateError, Object.isFrozen(globalThis)], ['function', true]);
