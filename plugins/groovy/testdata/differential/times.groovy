// Draws pairs of times from a seed, often near a change of the clocks, and gives a line of arithmetic for each.
import java.text.SimpleDateFormat
import java.time.*
import java.time.temporal.*

def random = new Random(input.seed)
def pick = { it[random.nextInt(it.size())] }
def regions = ['Europe/Berlin', 'America/New_York', 'Australia/Lord_Howe', 'Asia/Kolkata', 'America/Sao_Paulo', 'UTC']
def zones = (regions + '+05:45').collect { ZoneId.of(it) }
def units = [ChronoUnit.SECONDS, ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS]
def draw = {
    LocalDateTime.of(2005 + random.nextInt(10), pick([2, 3, 3, 10, 11, 12]), 1, random.nextInt(4), pick([0, 30]), pick([0, 59]), pick([0, 1, 5_000_000]))
        .plusDays(random.nextInt(33)).atZone(pick(zones))
}

(1..input.pairs).collect {
    def a = draw(), b = random.nextBoolean() ? draw() : a.plusHours(random.nextInt(1500) - 750).withZoneSameInstant(pick(zones))
    def unit = pick(units), n = random.nextInt(61) - 30
    def duration = Duration.between(a, b), period = Period.between(a.toLocalDate(), b.toLocalDate())
    def format = new SimpleDateFormat('yyyy-MM-dd/HH:mm:ss.SSS'), date = Date.from(a.toInstant())
    format.timeZone = TimeZone.getTimeZone(pick(regions))
    def calendar = Calendar.getInstance(format.timeZone)
    calendar.time = date
    calendar.add(pick([Calendar.MONTH, Calendar.MINUTE]), n)
    [
        a, b, unit, unit.between(a, b), unit.between(a.toLocalDateTime(), b), a.plus(n, unit), duration, period, a + period, duration.dividedBy(7),
        a.compareTo(b), a.withHour(2), a.format('YYYY-ww/D'), a.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
        format.format(date), format.parse(a.format(format.toPattern())).time, calendar.timeInMillis,
    ].join(' ')
}
