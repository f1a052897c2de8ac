// Answers the requests of Node.Repeat, one JSON object to a line.
const readline = require('node:readline');
const vm = require('node:vm');

const scripts = new Map();

// A rejection that a script never handles would otherwise end the process.
process.on('unhandledRejection', () => {});

async function call(script, async, input) {
  let value = script.runInNewContext()(input);
  if (async) {
    await new Promise(setImmediate); // by then every job has run
    value = value();
  }
  return JSON.stringify(value);
}

async function repeat({ source, async, input, nanoseconds }) {
  if (!scripts.has(source)) scripts.set(source, new vm.Script(source));
  const script = scripts.get(source);
  const start = process.hrtime.bigint();
  for (let calls = 1; ; calls++) {
    const output = await call(script, async, input);
    const elapsed = Number(process.hrtime.bigint() - start);
    if (elapsed >= nanoseconds) return { output, each: Math.round(elapsed / calls) };
  }
}

(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const answer = await repeat(JSON.parse(line)).catch(error => ({ error: String(error) }));
    gc(); // now, so that V8's background threads are quiet during the next engine's turn
    console.log(JSON.stringify(answer));
  }
})();
