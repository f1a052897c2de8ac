// provides: $finishLater $fail $document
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
      $host('return', $document(await result));
    } catch (error) {
      $fail(error);
    }
  })();
  $runJobs();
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
  $host('fail', clip(name), clip(message), trace);
}
