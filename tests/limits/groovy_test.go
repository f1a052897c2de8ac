package limits

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func groovy(format string) func(*testing.T, int) error { return running(spec.Groovy, format) }

var groovyLimits = []limit{
	{says: "YAML as dense as", most: 46 * kib, excess: 2 * kib, refusal: "memory limit of 64 MiB", capMiB: 128, try: running(spec.Groovy, "new groovy.yaml.YamlSlurper().parseText('[' + '1,' * %d.intdiv(2) + ']').size()")},
	{says: "under the same limits", of: "time", most: 5 * second, spelt: "as JavaScript", slack: 1, refusal: "timeout of 5s", try: waiting(spec.Groovy, "sleep(%d)")},
	{says: "under the same limits", of: "memory", most: 64, spelt: "as JavaScript", slack: 12, refusal: "memory limit of 64 MiB", try: groovy("(1..%d).collect { 'x' * (1 << 20) }.size()")},
	{says: "under the same limits", of: "calls", most: 10_000, spelt: "as JavaScript", slack: 8, refusal: "StackOverflowError", try: groovy("def f(n) { n > 1 ? 1 + f(n - 1) : 1 }; f(%d)")},
	{says: "under the same limits", of: "source", most: 2 * mib, spelt: "as JavaScript", refusal: "2 MiB", try: loading(spec.Groovy, func(n int) string { return padded("1 //_", n) })},
	{says: "under the same limits", of: "nesting", most: 1000, spelt: "as JavaScript", slack: 1, refusal: "1000", try: loading(spec.Groovy, func(n int) string { return nest("[", "", "]", n) })},
	{says: "An integer too large", most: 63, spelt: "Long", refusal: "Unsupported", try: func(t *testing.T, n int) error {
		return run(t, script(spec.Groovy, "input"), fmt.Sprint(uint64(1)<<(n-1)))
	}},

	{says: "A script of more than", of: "tokens", most: 200_000, refusal: "limit is 200000 tokens", capMiB: 220, try: loading(spec.Groovy, func(n int) string { return repeat("a;", n)[:n] })},
	{says: "A script of more than", of: "links", most: 5000, slack: 4, refusal: "limit is 5000 links", try: loading(spec.Groovy, func(n int) string { return "a" + repeat("+a", n) })},
	{says: "elements nested more than", most: 1000, refusal: "1000", try: groovy("new groovy.xml.XmlSlurper().parseText('<a>' * %d + '</a>' * %[1]d).name()")},
	{says: "digits in a `BigDecimal`", of: "a BigDecimal", most: 20_000, refusal: "20000", try: groovy("new BigDecimal('9' * %d).signum()")},
	{says: "digits in a `BigDecimal`", of: "a BigDecimal with a sign, a point and an exponent", most: 20_000, refusal: "20000",
		try: groovy("new BigDecimal('-9.' + '9' * (%d - 1) + 'E+5').signum()")},
	{says: "digits in a `BigDecimal`", of: "a computed BigDecimal", most: 20_000, refusal: "20000", try: groovy("new BigDecimal('1').setScale(%d - 1).signum()")},
	{says: "placeholders", most: 10_000, refusal: "10000 placeholders", try: groovy("new groovy.text.GStringTemplateEngine().createTemplate('$a ' * %d).make(a: 1).toString().size()")},
	{says: "YAML nested more than", most: 100, refusal: "100", try: groovy("new groovy.yaml.YamlSlurper().parseText('[' * %d + '1' + ']' * %[1]d).size()")},
	{says: "of YAML", of: "YAML", most: 128 * kib, refusal: "128 KiB", try: groovy("new groovy.yaml.YamlSlurper().parseText('- a\\n' * 1000 + '- ' + 'x' * (%d - 4002)).size()")},
	{says: "rounds of PBKDF2", of: "PBKDF2", most: 524_288, refusal: "524,288", try: groovy(`javax.crypto.SecretKeyFactory.getInstance('PBKDF2WithHmacSHA256')
		.generateSecret(new javax.crypto.spec.PBEKeySpec('a'.toCharArray(), 'salt'.bytes, %d, 256)).encoded.length`)},
	{says: "from `Normalizer`", of: "Normalizer", most: 6 * mib, refusal: "6 MiB", capMiB: 160, // U+FDFA becomes 33 bytes
		try: groovy(`java.text.Normalizer.normalize('\uFDFA' * 190000 + 'a' * (%d - 190000 * 33), java.text.Normalizer.Form.NFKD).size()`)},

	{says: "in a GZIP", of: "writing GZIP", most: mib, refusal: "1 MiB", try: packing("GZIPOutputStream", "")},
	{says: "in a GZIP", of: "deflating", most: mib, slow: true, refusal: "1 MiB", try: packing("DeflaterOutputStream", "")},
	{says: "in a GZIP", of: "writing a ZIP entry", most: mib, slow: true, refusal: "1 MiB", try: packing("ZipOutputStream", "it.putNextEntry(new java.util.zip.ZipEntry('a'))")},
	{says: "in a GZIP", of: "reading GZIP", most: mib, slow: true, refusal: "1 MiB", try: unpacking("GZIPInputStream", "readAllBytes().length", func(to io.Writer, n int) error {
		return writeZeros(gzip.NewWriter(to), n)
	})},
	{says: "in a GZIP", of: "inflating", most: mib, slow: true, refusal: "1 MiB", try: unpacking("InflaterInputStream", "readAllBytes().length", func(to io.Writer, n int) error {
		return writeZeros(zlib.NewWriter(to), n)
	})},
	{says: "in a GZIP", of: "reading a ZIP archive", most: mib, refusal: "1 MiB", try: unpacking("ZipInputStream", "nextEntry.name", func(to io.Writer, n int) error {
		archive := zip.NewWriter(to)
		return errors.Join(archive.AddFS(tree("a", repeat("x", n/2), "b", repeat("x", n-n/2))), archive.Close())
	})},

	{says: "Dates outside the years", of: "the last year", most: 9999, refusal: "1 to 9999", try: groovy("java.time.LocalDate.of(%d, 12, 31).toString()")},
	{says: "Dates outside the years", of: "the first year", most: 1, isLeast: true, refusal: "1 to 9999", try: groovy("java.time.LocalDate.of(%d, 1, 1).toString()")},
	{says: "Dates outside the years", of: "a Date", most: 1583, isLeast: true, refusal: "1583", try: groovy("Date.parse('yyyy-MM-dd', '%d-01-01').format('yyyy')")},
	{says: "Dates outside the years", of: "a zone's history", most: 1970, isLeast: true, refusal: "before 1970",
		try: groovy("java.time.LocalDate.of(%d, 1, 1).atStartOfDay(java.time.ZoneId.of('Europe/Oslo')).toString()")},
}

// packing tries a stream of java.util.zip that is given n bytes.
func packing(class, first string) func(*testing.T, int) error {
	return groovy("new java.util.zip." + class + "(new ByteArrayOutputStream()).withCloseable { " + first + "\nit.write(new byte[%d]) }")
}

// unpacking tries a stream of java.util.zip on what pack makes of n bytes.
func unpacking(class, read string, pack func(to io.Writer, n int) error) func(*testing.T, int) error {
	tool := script(spec.Groovy, "new java.util.zip."+class+"(new ByteArrayInputStream(input.decodeBase64()))."+read)
	return func(t *testing.T, n int) error {
		var packed bytes.Buffer
		must(t, pack(&packed, n))
		return run(t, tool, strconv.Quote(base64.StdEncoding.EncodeToString(packed.Bytes())))
	}
}

func writeZeros(to io.WriteCloser, n int) error {
	_, err := to.Write(make([]byte, n))
	return errors.Join(err, to.Close())
}
