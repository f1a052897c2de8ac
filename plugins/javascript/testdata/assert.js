// What the scripts in the folders here can use. It follows each of them, and a
// script followed by it also runs in Node, as the body of an async function.

function show(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'symbol') return value.toString();
  if (typeof value !== 'object' || value === null) return value === 0 && 1 / value < 0 ? '-0' : `${value}`;
  const isArray = Object.prototype.toString.call(value) === '[object Array]';
  const keys = isArray ? value : Object.keys(value);
  let text = '';
  for (let i = 0; i < keys.length; i++) {
    text += i > 0 ? ', ' : '';
    text += !isArray ? `${keys[i]}: ${show(value[keys[i]])}` : i in value ? show(value[i]) : '<hole>';
  }
  return isArray ? `[${text}]` : `{${text}}`;
}

// equal compares primitives, and arrays and objects by their content and its order.
function equal(got, want) {
  if (show(got) !== show(want)) throw new Error(`got ${show(got)}, want ${show(want)}`);
}

function throws(errorClass, action, message) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof errorClass)) throw new Error(`threw ${error}, want a ${errorClass.name}`);
    if (message !== undefined) equal(error.message, message);
    return;
  }
  throw new Error(`did not throw a ${errorClass.name}`);
}

return 'passed';
