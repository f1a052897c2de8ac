# Dates, and a schema that defines a type once.
specification: anguscopilot-tool/1.0.0
info:
  name: add_business_days
  description: Finds the date that is some business days after another. Weekends and the given holidays do not count.
spec:
  implementation: script
  input:
    type: object
    required: [start, days]
    properties:
      start: { $ref: "#/$defs/date" }
      days: { type: integer, minimum: -10000, maximum: 10000, description: Negative to count back. }
      holidays: { type: array, items: { $ref: "#/$defs/date" }, default: [] }
    $defs:
      date: { type: string, pattern: '^\d{4}-\d{2}-\d{2}$', description: "A date, such as 2026-03-31." }
  output:
    type: object
    required: [date, weekday]
  script:
    language: javascript
    source: |
      const weekdays = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
      const format = date => date.toISOString().slice(0, 10);
      const date = new Date(input.start);
      if (isNaN(date) || format(date) !== input.start) throw new RangeError(`there is no date ${input.start}`);
      const holidays = new Set(input.holidays);
      for (let left = Math.abs(input.days); left > 0; ) {
        date.setUTCDate(date.getUTCDate() + Math.sign(input.days));
        const weekend = date.getUTCDay() === 0 || date.getUTCDay() === 6;
        if (!weekend && !holidays.has(format(date))) left--;
      }
      return { date: format(date), weekday: weekdays[date.getUTCDay()] };
  x-examples:
    - input: { start: 2026-12-23, days: 3, holidays: [2026-12-25] }
      output: { date: 2026-12-29, weekday: Tuesday }
    - name: counting back
      input: { start: 2024-03-04, days: -2 }
      output: { date: 2024-02-29, weekday: Thursday }
    - name: no such date
      input: { start: 2026-02-30, days: 1 }
      error: execution_failed
