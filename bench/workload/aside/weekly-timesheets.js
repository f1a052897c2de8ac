// Splits shifts at midnight and totals each person's hours, weekends and overtime by week.
const HOUR = 60 * 60 * 1000;

function mondayOf(date) {
  const monday = new Date(date);
  monday.setUTCDate(monday.getUTCDate() - ((monday.getUTCDay() + 6) % 7));
  return monday.toISOString().split('T')[0];
}

function* splitAtMidnight(start, end) {
  while (start < end) {
    const midnight = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth(), start.getUTCDate() + 1));
    const stop = midnight < end ? midnight : end;
    yield { day: start, hours: (stop - start) / HOUR };
    start = stop;
  }
}

const sheets = {};
for (const { employee, start, end } of input.shifts) {
  for (const { day, hours } of splitAtMidnight(new Date(start), new Date(end))) {
    sheets[employee] ??= {};
    const week = (sheets[employee][mondayOf(day)] ??= { hours: 0, weekend: 0 });
    week.hours += hours;
    if ([0, 6].includes(day.getUTCDay())) week.weekend += hours;
  }
}

const clock = hours => `${Math.floor(hours)}:${String(Math.round((hours % 1) * 60)).padStart(2, '0')}`;
return {
  timesheets: Object.entries(sheets).flatMap(([employee, weeks]) =>
    Object.entries(weeks).map(([week, { hours, weekend }]) => ({
      employee,
      week,
      worked: clock(hours),
      weekend: clock(weekend),
      overtime: clock(Math.max(0, hours - input.contractHours)),
    }))),
};
