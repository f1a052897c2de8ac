const value = () => pick([
  () => sign() * random() * 10 ** below(17), () => sign() * below(2000) / pick([1, 10, 100, 1000]), () => sign() * pick([1, 2, 1.5, 999.5, 9.995]) * 10 ** below(22),
  () => random() / 10 ** below(9), () => pick([0, -0, 1, -1, 2, 1000, 1e6, NaN, Infinity, -Infinity]), () => BigInt(below(1e9)) ** 3n, () => `${below(1e12)}${below(1e12)}.${below(1e9)}`,
])();

const digits = () => ({
  minimumIntegerDigits: maybe(0.05, [2, 5]), minimumFractionDigits: maybe(0.2, [0, 1, 2, 4]), maximumFractionDigits: maybe(0.3, [0, 1, 2, 5]),
  minimumSignificantDigits: maybe(0.05, [1, 3]), maximumSignificantDigits: maybe(0.1, [1, 2, 4]),
});

const style = () => pick([
  () => ({}), () => ({ style: 'percent' }),
  () => ({ style: 'currency', currency: pick(['USD', 'eur', 'JPY', 'GBP', 'CHF', 'CNY', 'KWD', 'CAD', 'INR', 'XAF', 'HUF', 'PLN', 'ABC']), currencyDisplay: maybe(0.4, ['code', 'narrowSymbol']), currencySign: maybe(0.2, ['accounting']) }),
  () => ({ style: 'currency', currency: pick(['USD', 'EUR', 'JPY', 'GBP']), currencyDisplay: 'name' }),
  () => ({ style: 'unit', unit: pick(['kilometer', 'byte', 'megabyte', 'celsius', 'percent', 'hour', 'day', 'kilometer-per-hour', 'pound', 'megabit-per-second']), unitDisplay: maybe(0.7, ['long', 'narrow']) }),
])();

for (let i = 0; i < input.count; i++) {
  const options = {
    ...style(), ...digits(), notation: maybe(0.3, ['compact', 'compact', 'compact', 'scientific', 'engineering']), compactDisplay: maybe(0.3, ['long']),
    useGrouping: maybe(0.15, [true, false, 'min2', 'auto']), signDisplay: maybe(0.2, ['never', 'always', 'exceptZero', 'negative']),
    roundingMode: maybe(0.15, ['ceil', 'floor', 'expand', 'trunc', 'halfCeil', 'halfFloor', 'halfTrunc', 'halfEven']),
    roundingPriority: maybe(0.04, ['morePrecision', 'lessPrecision']), trailingZeroDisplay: maybe(0.05, ['stripIfInteger']),
    ...maybe(0.03, [{ roundingIncrement: pick([5, 25, 100]), minimumFractionDigits: 2, maximumFractionDigits: 2 }]),
  };
  if (options.notation === 'compact') delete options.currencySign;
  if (i % 8 === 0) delete options.trailingZeroDisplay; // V8 then misreports roundingPriority
  const args = [anyLocale(), options, value()];
  if (options.roundingIncrement) args[2] = `${args[2]}`; // or ICU rounds it twice
  if (Math.abs(Number(args[2])) >= 1e12 && (options.unit || options.currencyDisplay === 'name')) continue; // ICU loses digits
  if (i % 8 === 0) record('resolved', args, (l, o) => new Intl.NumberFormat(l, o).resolvedOptions());
  else if (i % 8 === 1) record('parts', args, (l, o, v) => new Intl.NumberFormat(l, o).formatToParts(v).map(part => `${part.type}:${part.value}`));
  else record('format', args, (l, o, v) => Intl.NumberFormat(l, o).format(v));
}
