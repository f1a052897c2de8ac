// Draws numbers of every type from a seed, and puts them through every operator and format.
// It gives a line for each pair, so that a difference shows its operands.
import java.math.MathContext
import java.math.RoundingMode
import java.text.DecimalFormat

def random = new Random(input.seed)
def pick = { it[random.nextInt(it.size())] }
def makers = [
    { random.nextInt(41) - 20 },
    { random.nextInt() },
    { pick([Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, 0, 0L, 0.0, 0d]) },
    { random.nextLong() >> random.nextInt(60) },
    { (random.nextLong() as BigInteger) * random.nextInt() },
    { BigDecimal.valueOf((long) (random.nextInt(200000) - 100000), random.nextInt(5)) },
    { BigDecimal.valueOf(random.nextLong(), random.nextInt(30) - 5) },
    { (random.nextInt(200000) - 100000) / 1000d },
    { random.nextDouble() * "1e${random.nextInt(50) - 20}".toDouble() },
    { (float) (random.nextInt(200000) / 300d) },
]

def outcome = { work ->
    try {
        def value = work()
        value instanceof Number ? "$value${value.class.simpleName.replaceAll('[a-z]', '')}" : "$value"
    } catch (ArithmeticException | UnsupportedOperationException | IllegalArgumentException e) {
        e.class.simpleName.take(5)
    }
}

(1..input.pairs).collect {
    def a = pick(makers)(), b = pick(makers)(), places = random.nextInt(6), mode = RoundingMode.values()[random.nextInt(7)]
    def pattern = pick(['#,##0.00', '0.###', '000', '#.0%', '0.00E0']), format = pick(['%.2f', '%,.3f', '%12.0f', '%e', '%+09.1f'])
    def decimal = a as BigDecimal
    [
        { a }, { b }, { a + b }, { a - b }, { a * b }, { a / b }, { a % b }, { a.intdiv(b) }, { a & b }, { -a }, { a <=> b }, { a == b },
        { a as int }, { a as long }, { a as double }, { a.abs() }, { decimal },
        { decimal.setScale(places, mode) }, { decimal.round(new MathContext(places + 1, mode)) }, { decimal.stripTrailingZeros() },
        { decimal.divide(b as BigDecimal, places, mode) }, { (a as double).round(places) },
        { String.format(format, a as double) }, { String.format(format, decimal ?: 1.0) }, { new DecimalFormat(pattern).format(a) },
    ].collect(outcome).join(' ')
}
