// provides: tools emit progress
// Differs from call to call, in the tools that are granted.
// What a tool's script can ask of the program that runs it.
'use strict';

const tools = $create(null);
for (let names = $host('tools'), i = 0; i < names.length; i++) {
  const name = names[i];
  tools[name] = async (input = {}) => await $operation($host('callTool', name, $document(input)));
}

$define($globalThis, {
  tools,
  emit(chunk) { $host('emit', $document(chunk)); },
  progress(update) { $host('progress', $document(update)); },
});
