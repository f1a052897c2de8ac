// provides: $finishLater $fail $document $logUnhandled
// How a script ends, but for the commonest way, which $start does itself.
'use strict';

const MAX_MESSAGE = 8192;

// JSON for the host, in which a BigInt is its digits and undefined is null.
function $document(value) {
  return $stringify(value, undefined, '', 1) ?? $writeJSON(null, '', 1);
}

function $finishLater(result) {
  (async () => {
    try {
      const text = $document(await result);
      if ($unhandled.length > 0) $logUnhandled();
      $host('return', text);
    } catch (error) {
      $fail(error);
    }
  })();
  $runJobs();
}

function $logUnhandled() {
  const WARN = 4; // as log/slog has it
  for (let i = 0, room; i < $unhandled.length && (room = $host('log')) > 0; i++) {
    try {
      $log(WARN, 'log', ['Unhandled promise rejection:', $unhandled[i].value], room);
    } catch {
      $host('log', WARN, 'Unhandled promise rejection');
    }
  }
  $unhandled.length = 0;
}

const clip = text => {
  if (text.length <= MAX_MESSAGE) return text;
  let start = '';
  for (let i = 0; i < MAX_MESSAGE; i++) start += text[i];
  return start + '…';
};

function $fail(error) {
  const isError = $isError(error);
  const trace = isError ? $unwrap(error) : $thrownAt(error);
  let name = 'Error', message;
  try {
    const ownName = $isObject(error) ? error.name : undefined;
    if (typeof ownName === 'string') name = ownName;
    if (isError || ($isObject(error) && typeof error.message === 'string')) message = `${error.message}`;
    else message = typeof error === 'string' ? error : $inspect(error, MAX_MESSAGE);
  } catch {
    message = $describe(error);
  }
  if ($unhandled.length > 0) $logUnhandled();
  $host('fail', clip(name), clip(message), trace);
}
