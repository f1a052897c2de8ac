const seen = [], controller = new AbortController(), { signal } = controller;
const dropped = () => seen.push('dropped');
signal.addEventListener('abort', function (event) { seen.push([event.type, event.target === signal, this.aborted]); });
signal.addEventListener('abort', dropped);
signal.onabort = () => seen.push('handler');
signal.addEventListener('abort', { handleEvent: () => seen.push('object') });
signal.removeEventListener('abort', dropped);
const either = AbortSignal.any([new AbortController().signal, signal]);
signal.throwIfAborted();
controller.abort();
controller.abort('again');
equal(seen, [['abort', true, true], 'handler', 'object']);
equal([signal.reason.name, signal.reason.code, signal.reason instanceof Error, either.reason === signal.reason], ['AbortError', 20, true, true]);
throws(DOMException, () => signal.throwIfAborted(), 'This operation was aborted');
equal([AbortSignal.abort(null).aborted, AbortSignal.any([AbortSignal.abort(7)]).reason], [true, 7]);
throws(TypeError, () => new AbortSignal());

const timed = AbortSignal.timeout(1);
equal(timed.aborted, false);
await new Promise(resolve => setTimeout(resolve, 5));
equal(`${timed.reason}`, 'TimeoutError: The operation was aborted due to timeout');

const target = new EventTarget(), stopper = new AbortController();
let calls = '';
target.addEventListener('tick', event => { calls += 'a'; event.preventDefault(); }, { once: true });
target.addEventListener('tick', () => { calls += 'b'; }, { signal: stopper.signal });
const tick = () => target.dispatchEvent(new Event('tick', { cancelable: true }));
equal([tick(), tick(), stopper.abort(), tick(), calls], [false, true, undefined, true, 'abb']);
equal([new CustomEvent('a', { detail: 1 }).detail, new CustomEvent('a').detail, self === globalThis], [1, null, true]);
