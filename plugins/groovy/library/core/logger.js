// provides: $logger
// java.util.logging, and the field log that @Slf4j and @Log add. Each writes every level to the call's log.
'use strict';

const write = (message, ...values) => {
  const parts = $show(message).split('{}');
  let line = parts[0];
  for (let i = 1; i < parts.length; i++) line += (i <= values.length ? $javaText(values[i - 1]) : '{}') + parts[i];
  $printLine(line);
};

const Logger = $privateClass('Logger', $ObjectClass, {});
for (const level of 'trace debug info warn error finest finer fine warning severe'.split(' ')) Logger.prototype[`${level}$any`] = (message, ...values) => write($textArgument(message ?? 'null'), ...values);

function $logger() { return $new(Logger); }

const Level = $defineClass('java.util.logging.Level'), JavaLogger = $defineClass('java.util.logging.Logger'), byName = $create(null);

for (const name of 'SEVERE WARNING INFO CONFIG FINE FINER FINEST ALL'.split(' ')) {
  (Level[`$${name}`] = $new(Level)).name = name;
  if (name !== 'ALL') JavaLogger.prototype[`${name.toLowerCase()}$1`] = message => write($stringArgument(message ?? 'null'));
}

$methods(Level, { getName$0() { return this.name; }, toString$0() { return this.name; } });

$statics(JavaLogger, {
  getLogger$1(name) {
    const logger = byName[$stringArgument(name)] ??= $new(this);
    logger.name = $show(name);
    return logger;
  },
});

$methods(JavaLogger, {
  getName$0() { return this.name; },
  setLevel$1(level) { $argument(level, Level); },
  log$2(level, message) { if ($argument(level, Level)) this.info$1(message); },
  log$3(level, message, thrown) {
    this.log$2(level, message);
    $argument(thrown, $type('java.lang.Throwable')).printStackTrace$0();
  },
});
