// Prints locales.txt. Run it with Groovy on JDK 17, whose data comes from the Unicode Consortium's CLDR.
import java.time.*
import java.time.chrono.IsoChronology
import java.time.format.*

def tags = 'en en_US en_GB en_CA en_AU en_IN de de_DE de_AT de_CH fr fr_FR fr_CH fr_BE fr_CA es es_ES es_MX it it_IT nl nl_NL nl_BE pt pt_BR pt_PT pl pl_PL sv sv_SE da da_DK'
def start = LocalDateTime.of(2024, 1, 1, 0, 0)
def months = (0..11).collect(start.&plusMonths), days = (0..6).collect(start.&plusDays), halves = [start, start.plusHours(12)]
for (tag in tags.tokenize() + '') {
    def locale = new Locale(*tag.split('_')), styles = FormatStyle.values()
    def pattern = { date, time -> DateTimeFormatterBuilder.getLocalizedDateTimePattern(date, time, IsoChronology.INSTANCE, locale) }
    def lists = [MMMM: months, MMM: months, LLLL: months, LLL: months, EEEE: days, EEE: days, a: halves].collect { letters, times ->
        times*.format(DateTimeFormatter.ofPattern(letters, locale))
    }
    lists << styles.collect { pattern(it, null) } << styles.collect { pattern(null, it) }
    lists << styles.collect { pattern(it, it).replace(pattern(it, null), '{1}').replace(pattern(null, it), '{0}') }
    println([tag, *lists*.join(';')].join('|'))
}
