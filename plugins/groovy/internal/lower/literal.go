package lower

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// maxNumeral keeps the reading of a numeral, which is quadratic, quick.
const maxNumeral = 10_000

func (l *lowerer) number(e *syntax.Number) tree.Expr {
	text := strings.ToLower(strings.ReplaceAll(e.Text, "_", ""))
	if len(text) > maxNumeral {
		syntax.Refuse(e.Pos, "A number of more than %d digits", maxNumeral)
	}
	hex, suffix := strings.Contains(text, "x"), text[len(text)-1]
	if strings.IndexByte("gil", suffix) >= 0 || !hex && (suffix == 'd' || suffix == 'f') {
		text = text[:len(text)-1]
	} else {
		suffix = 0
	}
	var value tree.Expr
	switch {
	case suffix == 'd' || suffix == 'f':
		value = l.floating(text, suffix)
	case hex || !strings.ContainsAny(text, ".e"):
		value = l.whole(text, suffix)
	case suffix == 0 || suffix == 'g':
		value = l.decimal(text)
	}
	if value == nil {
		syntax.Refuse(e.Pos, "The malformed number %.40s", e.Text)
	}
	return value
}

func (l *lowerer) bits(k bc.GroovyKind, bits uint64) tree.Expr {
	return l.known(k, &tree.GroovyNumber{Pos: l.pos, Kind: k, Bits: bits})
}

func (l *lowerer) floating(text string, suffix byte) tree.Expr {
	if f, err := strconv.ParseFloat(text, 32); err == nil && suffix == 'f' {
		return l.bits(bc.GroovyFloat, uint64(math.Float32bits(float32(f))))
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && suffix == 'd' {
		return l.bits(bc.GroovyDouble, math.Float64bits(f))
	}
	return nil
}

func (l *lowerer) whole(text string, suffix byte) tree.Expr {
	n, ok := new(big.Int).SetString(text, 0)
	switch {
	case !ok || strings.Contains(text, "o"):
		return nil
	case suffix == 'g' || suffix == 0 && !n.IsInt64():
		var e tree.Expr = &tree.BigInt{Pos: l.pos, Value: new(big.Int).Abs(n)}
		if n.Sign() < 0 {
			e = &tree.Unary{Pos: l.pos, Op: tree.Negate, Value: e}
		}
		return e
	case suffix != 'l' && n.IsInt64() && n.Int64() == int64(int32(n.Int64())):
		return l.int(int(n.Int64()))
	case suffix != 'i' && n.IsInt64():
		return l.bits(bc.GroovyLong, uint64(n.Int64()))
	case suffix == 'l' && n.IsUint64() && text[0] == '0':
		return l.bits(bc.GroovyLong, n.Uint64())
	}
	return nil
}

func (l *lowerer) decimal(text string) tree.Expr {
	whole, fraction, _ := strings.Cut(text, ".")
	if n, err := strconv.ParseInt(whole+fraction, 10, 63); err == nil {
		return &tree.GroovyNumber{Pos: l.pos, Kind: bc.GroovyBigDecimal, Bits: uint64(n), Scale: uint16(len(fraction))}
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil && err.(*strconv.NumError).Err == strconv.ErrSyntax { //nolint:errorlint // its errors have this type
		return nil
	}
	return l.call("parseDecimal", l.text(text))
}

func (l *lowerer) gstring(e *syntax.GString) tree.Expr {
	parts := make([]tree.Expr, 0, 2*len(e.Strings))
	for i, text := range e.Strings {
		if text != "" {
			parts = append(parts, l.text(text))
		}
		if i < len(e.Values) {
			parts = append(parts, l.expr(e.Values[i]))
		}
	}
	return l.at(e).call("gstring", parts...)
}

// exprs lowers elements or arguments.
func (l *lowerer) exprs(list []syntax.Expr) (values []tree.Expr) {
	for _, e := range list {
		if spread, ok := e.(*syntax.Spread); ok {
			value := l.expr(spread.Value)
			values = append(values, &tree.Spread{Pos: spread.Pos, Value: l.at(e).call("spreadable", value)})
		} else {
			values = append(values, l.expr(e))
		}
	}
	return values
}

// mapLiteral is a plain object for as long as its keys are constant strings.
func (l *lowerer) mapLiteral(e *syntax.Map) tree.Expr {
	record := &tree.Object{Pos: e.Pos}
	var rest []tree.Expr
	for _, entry := range e.Entries {
		if key, ok := entry.Key.(*syntax.String); ok && rest == nil {
			l.hasExecuteKey = l.hasExecuteKey || key.Value == "execute"
			record.Properties = append(record.Properties, tree.Property{Pos: key.Pos, Key: l.expr(key), Value: l.expr(entry.Value)})
		} else if spread, ok := entry.Value.(*syntax.Spread); ok {
			rest = append(rest, l.intrinsic("omitted"), l.expr(spread.Value))
		} else {
			rest = append(rest, l.expr(entry.Key), l.expr(entry.Value))
		}
	}
	if rest == nil {
		return record
	}
	return l.at(e).call("fillMap", record, l.array(rest...))
}

func (l *lowerer) newArray(e *syntax.NewArray) tree.Expr {
	typ := l.resolve(e.Type)
	if e.Elements != nil {
		elements := l.expr(e.Elements)
		return l.at(e).convert(elements, typ, bc.ByAssignment)
	}
	sizes := l.exprs(e.Sizes)
	return l.at(e).call("arrayOfSize", l.classValue(typ), l.array(sizes...), l.int(0))
}
