const DIGITS = ['numeric', '2-digit'], NAMES = ['short', 'long', 'narrow'];
const ZONES = [
  'UTC', 'etc/utc', 'America/New_York', 'US/Pacific', 'Europe/London', 'Europe/Oslo', 'Europe/Berlin', 'Asia/Kolkata', 'Asia/Tokyo', 'Asia/Shanghai',
  'Australia/Sydney', 'America/Sao_Paulo', 'America/St_Johns', 'Pacific/Chatham', 'Africa/Lagos', 'Etc/GMT+5',
  'PST', 'Europe/Moscow', 'Europe/Istanbul', 'America/Indiana/Knox', 'Europe/Lisbon',
];
const fields = names => Object.fromEntries(names.split(' ').filter(name => name).map(name =>
  [name, pick(name === 'month' ? [...DIGITS, ...NAMES] : name === 'weekday' || name === 'era' ? NAMES : name === 'fractionalSecondDigits' ? [1, 2, 3] : DIGITS)]));
const day = () => fields(pick(['', '', 'year month day', 'year month day', 'weekday year month day', 'month day', 'weekday month day', 'year month', 'weekday', 'weekday day', 'year', 'month', 'day', 'era year', 'era year month day']));
const clock = () => fields(pick(['', '', '', 'hour minute', 'hour minute', 'hour minute second', 'hour', 'minute second', 'minute', 'hour minute second fractionalSecondDigits', 'second']));
const STYLES = ['full', 'long', 'medium', 'short'];

for (let i = 0; i < input.count; i++) {
  const shape = i % 5 === 0 ? { dateStyle: maybe(0.7, STYLES), timeStyle: maybe(0.7, STYLES) }
    : { ...day(), ...clock(), timeZoneName: maybe(0.25, ['short', 'long', 'shortOffset', 'longOffset']) };
  const options = { ...shape, timeZone: pick(ZONES), hour12: maybe(0.25, [true, false]), hourCycle: maybe(0.15, ['h11', 'h12', 'h23', 'h24']) };
  const args = [anyLocale(), options, pick([below(2e12), (2e3 + below(2e4)) * 864e5, options.timeZone === 'UTC' ? sign() * below(2e14) : 1.7e12])];
  const method = pick(['format', 'toLocaleString', 'toLocaleDateString', 'toLocaleTimeString', 'parts', 'resolved']);
  // V8 takes the letters of words such as "um" and "de" for fields, and has one odd month.
  if (method === 'resolved' && (/de|es|pt|sv|zh/.test(args[0]) || options.hour && !options.minute)) continue;
  record(method, args, (l, o, time) => {
    if (method.startsWith('to')) return new Date(time)[method](l, o);
    const format = new Intl.DateTimeFormat(l, o);
    return method === 'format' ? format.format(time) : method === 'parts' ? format.formatToParts(time).map(part => `${part.type}:${part.value}`) : format.resolvedOptions();
  });
}
