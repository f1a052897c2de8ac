// provides:
// XMLGregorianCalendar, for xsd:date and xsd:dateTime. It keeps the parts of its text.
'use strict';

const UNDEFINED = -0x80000000;
const Factory = $defineClass('javax.xml.datatype.DatatypeFactory'), XmlCalendar = $defineClass('javax.xml.datatype.XMLGregorianCalendar');
const FORM = '(\\d{4}-\\d\\d-\\d\\d)(?:T((?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,9})?))?(Z|[-+](?:0\\d|1[0-3]):[0-5]\\d)?';

$statics($defineClass('javax.xml.datatype.DatatypeConstants'), { $FIELD_UNDEFINED: UNDEFINED, $LESSER: -1, $EQUAL: 0, $GREATER: 1, $INDETERMINATE: 2 });

$statics(Factory, { newInstance$0() { return $new(this); } });
$methods(Factory, {
  getClass$0: $refuseClass,
  newXMLGregorianCalendar$1(source) {
    const text = $isText(source) ? $show(source) : $argument(source, $type('java.util.GregorianCalendar')).format$1("yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    const parts = $matchesWhole($regex(FORM), text) ?? $refuse(`The XML date '${text}'`), made = $new(XmlCalendar);
    const [year, month, date] = parts[1].split('-').collect$1(part => part.toInteger$0());
    if (month < 1 || month > 12 || date < 1 || date > $time.monthLength(year, month)) $raiseRoughly('IllegalArgumentException', text);
    $define(made, { date: $LocalDate.of$3(year, month, date), time: parts[2] ?? null, offset: parts[3] == null ? null : $ZoneId.of$1(parts[3]) });
    return made;
  },
});

const localTime = ({ time }) => $type('java.time.LocalTime').parse$1(time ?? '00:00');
const timePart = (calendar, getter) => calendar.time === null ? UNDEFINED : $getProperty(localTime(calendar), getter);

$methods(XmlCalendar, {
  getClass$0: $refuseClass,
  equals$1() { $refuse('Comparing XML dates with equals'); },
  toString$0() { return $show(this.date) + (this.time === null ? '' : `T${this.time}`) + (this.offset?.id ?? ''); },
  toXMLFormat$0() { return this.toString$0(); },
  getYear$0() { return this.date.year; },
  getMonth$0() { return this.date.month; },
  getDay$0() { return this.date.date; },
  getHour$0() { return timePart(this, 'hour'); },
  getMinute$0() { return timePart(this, 'minute'); },
  getSecond$0() { return timePart(this, 'second'); },
  getMillisecond$0() { return this.time?.includes('.') ? timePart(this, 'nano') / 1e6 | 0 : UNDEFINED; },
  getTimezone$0() { return this.offset === null ? UNDEFINED : this.offset.seconds / 60 | 0; },
  toGregorianCalendar$0() {
    const time = localTime(this), calendar = $type('java.util.Calendar').getInstance$0();
    if (this.offset !== null) {
      calendar.zone = $ZoneId.of$1(this.offset.seconds === 0 ? 'GMT' : `GMT${this.offset.id}`);
      if (this.offset.seconds === 0) calendar.zone.shortId = 'GMT+00:00';
    }
    calendar.set$6(this.getYear$0(), this.getMonth$0() - 1, this.getDay$0(), time.getHour$0(), time.getMinute$0(), time.getSecond$0());
    calendar.set$2($type('java.util.Calendar').$MILLISECOND, time.getNano$0() / 1e6 | 0);
    return calendar;
  },
});
