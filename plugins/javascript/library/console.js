// provides: console
// Many scripts log, and often nothing listens. So this file only asks the host, and
// leaves the work to logging.js.
'use strict';

const DEBUG = -4, INFO = 0, WARN = 4, ERROR = 8; // as log/slog has them

const write = (level, method, args) => {
  const room = $host('log');
  if (room > 0) $log(level, method, args, room);
};

$putOwn($globalThis, 'console', 5, {
  log(...args) { write(INFO, 'log', args); },
  info(...args) { write(INFO, 'log', args); },
  debug(...args) { write(DEBUG, 'log', args); },
  warn(...args) { write(WARN, 'log', args); },
  error(...args) { write(ERROR, 'log', args); },
  trace(...args) { write(ERROR, 'trace', args); },
  assert(condition, ...args) { if (!condition) write(WARN, 'assert', args); },
  dir(...args) { write(INFO, 'dir', args); },
  dirxml(...args) { write(INFO, 'log', args); },
  table(...args) { write(INFO, 'table', args); },
  group(...args) { write(INFO, 'group', args); },
  groupCollapsed(...args) { write(INFO, 'group', args); },
  groupEnd() { write(INFO, 'groupEnd', []); },
  count(...args) { write(INFO, 'count', args); },
  countReset(...args) { write(WARN, 'countReset', args); },
  time(...args) { write(WARN, 'time', args); },
  timeLog(...args) { write(INFO, 'timeLog', args); },
  timeEnd(...args) { write(INFO, 'timeEnd', args); },
  clear() {},
});
