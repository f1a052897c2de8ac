// provides: $logger
// The field log that @Slf4j and @Log add. It writes every level to the call's log.
'use strict';

const write = (message, ...values) => {
  const parts = $show(message).split('{}');
  let line = parts[0];
  for (let i = 1; i < parts.length; i++) line += (i <= values.length ? $javaText(values[i - 1]) : '{}') + parts[i];
  $printLine(line);
};

const Logger = $privateClass('Logger', $ObjectClass, {});
for (const level of 'trace debug info warn error finest finer fine warning severe'.split(' ')) Logger.prototype[`${level}$any`] = write;

function $logger() { return $new(Logger); }
