// provides: setTimeout setInterval clearTimeout clearInterval $handleEvent $operation $whenDone $startTimer
// The event loop: timers, and operations that the host carries out.
'use strict';

const ALARM = 0; // the event that is not an operation

const waiting = $create(null); // by the id of their operation

// Calls finish when an operation that a service has started ends, with its error's message
// and class, if any. Only then can its result be read. What finish throws goes to reject.
function $whenDone(id, finish, reject) {
  waiting[id] = { finish, reject };
}

// Returns a promise for the JSON result of a tool call.
function $operation(id) {
  const error = new $Error(); // made now, while the script's place is on the stack
  return new $Promise((resolve, reject) => $whenDone(id, failure => {
    if (failure !== undefined) throw $define(error, { message: failure[0], name: 'ToolError', class: failure[1] });
    resolve($readJSON(id));
  }, reject));
}

function $handleEvent(id) {
  if (id === ALARM) return runTimers();
  const { finish, reject } = waiting[id];
  delete waiting[id];
  try {
    finish($host('failure'));
  } catch (error) {
    reject(error);
  }
}

// The timers are in a binary heap. One that is cleared stays there until it is first.

const heap = [], active = $create(null);
let lastID = 0, lastTurn = 0;
let now = 0; // it stands still while a script runs, so timers keep their order however slow that is

const before = (a, b) => a.due < b.due || (a.due === b.due && a.turn < b.turn);

const insert = timer => {
  timer.turn = ++lastTurn;
  $append(heap, timer);
  for (let i = heap.length - 1, up; i > 0 && before(timer, heap[up = (i - 1) >> 1]); i = up) {
    heap[i] = heap[up];
    heap[up] = timer;
  }
};

const removeFirst = () => {
  const timer = heap[heap.length - 1];
  if (--heap.length === 0) return;
  let i = 0;
  for (let down = 1; down < heap.length; i = down, down = 2 * i + 1) {
    if (down + 1 < heap.length && before(heap[down + 1], heap[down])) down++;
    if (!before(heap[down], timer)) break;
    heap[i] = heap[down];
  }
  heap[i] = timer;
};

const setAlarm = () => {
  while (heap.length > 0 && active[heap[0].id] === undefined) removeFirst();
  if (heap.length === 0) $host('alarm');
  else $host('alarm', heap[0].notBefore - $host('ticks'));
};

const schedule = timer => {
  const ticks = $host('ticks');
  if (heap.length === 0 || ticks - now > 50) now = ticks;
  timer.due = now + timer.delay;
  timer.notBefore = ticks + timer.delay;
  insert(timer);
  if (heap[0] === timer) setAlarm();
};

const runTimers = () => {
  const timer = heap[0];
  removeFirst();
  if (timer.due > now) now = timer.due;
  if (timer.repeats) schedule(timer);
  else delete active[timer.id];
  setAlarm();
  $apply(timer.callback, undefined, timer.args);
};

function $startTimer(callback, delay, args, repeats) {
  if (typeof callback !== 'function') throw new $TypeError('The callback of a timer must be a function');
  delay = +delay;
  delay = delay >= 1 && delay <= 0x7fffffff ? delay | 0 : 1; // as in Node
  const timer = { id: ++lastID, callback, args, delay, repeats, due: 0, notBefore: 0, turn: 0 };
  active[timer.id] = timer;
  schedule(timer);
  return timer.id;
}

const stop = id => {
  if (typeof id !== 'number' && typeof id !== 'string') return;
  delete active[id];
  setAlarm();
};

$define($globalThis, {
  setTimeout(callback, delay = 0, ...args) { return $startTimer(callback, delay, args, false); },
  setInterval(callback, delay = 0, ...args) { return $startTimer(callback, delay, args, true); },
  clearTimeout(id) { stop(id); },
  clearInterval(id) { stop(id); },
});
