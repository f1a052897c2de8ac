// Zones keep their summer time.
const inOslo = day => new Date(`${day}T12:00:00Z`).toLocaleTimeString('en-GB', { timeZone: 'Europe/Oslo', hour: '2-digit', minute: '2-digit' });
equal([inOslo('2025-01-15'), inOslo('2025-07-15')], ['13:00', '14:00']);

equal([1234.5.toLocaleString(), (10n ** 19n + 1n).toLocaleString('de'), [1234.5, null, new Date(0)].toLocaleString('de-DE')], ['1,234.5', '10.000.000.000.000.000.001', '1.234,5,,1.1.1970, 00:00:00']);
equal([1.005, '0x10'].map(new Intl.NumberFormat('en', { maximumFractionDigits: 2 }).format), ['1.01', '16']);
equal(['Ä'.toLocaleLowerCase('de'), 'ß'.toLocaleUpperCase()], ['ä', 'SS']);
equal(['b', 'A', 'é', 'a', 'Z', 'B'].sort((a, b) => a.localeCompare(b)), ['a', 'A', 'b', 'B', 'é', 'Z']);
equal(['v10', 'V2', 'v1'].sort(new Intl.Collator(undefined, { numeric: true }).compare), ['v1', 'V2', 'v10']);
equal(['张', '阿', '李'].sort(Intl.Collator('zh').compare), ['阿', '李', '张']);
equal(['e\u0301'.localeCompare('é'), 'ñu'.localeCompare('nz', 'es'), 'ñu'.localeCompare('nz', 'fr'), '1'.localeCompare(1)], [0, 1, -1, 0]);

class Euros extends Intl.NumberFormat {
  constructor() { super('fr', { style: 'currency', currency: 'EUR' }); }
}
equal([new Euros().format(5), `${new Euros()}`, Intl.DateTimeFormat().resolvedOptions().timeZone], ['5,00\u00A0€', '[object Intl.NumberFormat]', 'UTC']);

throws(TypeError, () => Intl.NumberFormat.prototype.formatToParts.call(new Intl.Collator()));
throws(TypeError, () => 1..toLocaleString('en', { style: 'currency' }), 'Currency code is required with currency style.');
throws(RangeError, () => 1..toLocaleString('en_US'), 'Incorrect locale information provided');
throws(RangeError, () => new Intl.DateTimeFormat().format(NaN), 'Invalid time value');
for (const timeZone of ['Mars/Olympus', 'Local', '', '../UTC']) {
  throws(RangeError, () => new Intl.DateTimeFormat('en', { timeZone }), `Invalid time zone specified: ${timeZone}`);
}

// What Node can do and this cannot is refused, never approximated.
equal(Intl.Collator.supportedLocalesOf(['fi', 'DE-de', 'de-AT']), ['de-DE']);
throws(RangeError, () => 1..toLocaleString(['fi-FI', 'en']), 'Unsupported locale "fi-FI": use one of en-US, en-GB, en-AU, en-CA, en-IN, de-DE, fr-FR, es-ES, pt-BR, sv-SE, ja-JP, zh-CN');
throws(RangeError, () => 'ä'.localeCompare('z', 'sv'), 'Unsupported collation in sv-SE');
for (const lacking of [
  () => 1..toLocaleString('de-CH'),
  () => 1..toLocaleString('en-u-nu-arab'),
  () => 1..toLocaleString('en', { style: 'currency', currency: 'MNT', currencyDisplay: 'name' }),
  () => 1..toLocaleString('en', { style: 'unit', unit: 'acre-per-week' }),
  () => (10n ** 20_000n).toLocaleString(),
  () => 'я'.repeat(10_000).localeCompare('ю'),
  () => 'I'.toLocaleLowerCase('tr'),
  () => 'a'.localeCompare('b', 'sv'),
  () => 'a'.localeCompare('b', 'de-u-co-phonebk'),
  () => 'a'.localeCompare('\uE000'),
  () => new Intl.DateTimeFormat('ja', { calendar: 'japanese' }),
  () => new Intl.DateTimeFormat('en', { dayPeriod: 'long' }),
  () => new Intl.DateTimeFormat('en', { timeZoneName: 'longGeneric' }),
  () => new Intl.DateTimeFormat('en', { year: 'numeric', day: 'numeric' }),
]) throws(RangeError, lacking);

// A zone has the name that it had at the time.
const istanbul = time => new Date(time).toLocaleTimeString('en', { timeZone: 'Europe/Istanbul', timeZoneName: 'long' });
equal(istanbul('2016-09-06T20:59:59Z'), '11:59:59 PM Eastern European Summer Time');
equal(istanbul('2016-09-06T21:00:00Z'), '12:00:00 AM Türkiye Standard Time');
