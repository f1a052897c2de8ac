package services

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/date"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/intl"
)

// An Intl object has no state on the host. The service of its class takes a list of
// its locales and its options, the name of a method, and that method's arguments.
var internationalization = engine.Services{
	"NumberFormat": intlClass(withoutRun(intl.NewNumberFormat), func(f *intl.NumberFormat, method wire.String, args wire.List) (wire.Value, error) {
		value, err := intlNumber(args)
		return formatted(method, f.Format(value)), err
	}),
	"DateTimeFormat": intlClass(newDateTimeFormat, formatDate),
	"Collator":       intlClass(withoutRun(intl.NewCollator), useCollator),
	"PluralRules": intlClass(withoutRun(intl.NewPluralRules), func(p *intl.PluralRules, _ wire.String, args wire.List) (wire.Value, error) {
		return wire.String(p.Select(intl.Float(args.Number(0)))), nil
	}),
	"RelativeTimeFormat": intlClass(withoutRun(intl.NewRelativeTimeFormat), func(f *intl.RelativeTimeFormat, method wire.String, args wire.List) (wire.Value, error) {
		parts, err := f.Format(args.Number(0), args.String(1).UTF8())
		return formatted(method, parts), err
	}),
	"ListFormat": intlClass(withoutRun(intl.NewListFormat), func(f *intl.ListFormat, _ wire.String, args wire.List) (wire.Value, error) {
		middle, end := f.Joints(args.Int(0), args.String(1).UTF8())
		return wire.List{wire.String(middle), wire.String(end)}, nil
	}),
	"checkLocale": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return intlReply(nil, intl.CheckLocale(intlRequest(args)))
	},
	"supportedLocales": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		tags, err := intl.Supported(intlRequest(args))
		list := wire.List{}
		for _, tag := range tags {
			list = append(list, wire.String(tag))
		}
		return intlReply(list, err)
	},
}

type intlConstructor[T any] func(r *engine.Run, request wire.List) (T, error)

func withoutRun[T any](construct func(intl.Request) (T, error)) intlConstructor[T] {
	return func(_ *engine.Run, request wire.List) (T, error) { return construct(intlRequest(request)) }
}

// intlClass supplies the methods that all classes have.
func intlClass[T any](construct intlConstructor[T], call func(object T, method wire.String, args wire.List) (wire.Value, error)) engine.Service {
	return func(r *engine.Run, args wire.List) (wire.Value, error) {
		// Numerals and collated texts are the longest arguments that a method takes.
		if err := r.Charge(256 * min(len(args.String(2))+len(args.String(3)), 32<<10)); err != nil {
			return nil, err
		}
		object, err := construct(r, args.List(0))
		switch method := args.String(1); {
		case err != nil, method == "constructor", method == "":
			return intlReply(nil, err)
		case method == "resolvedOptions":
			text, err := json.Marshal(object)
			return wire.String(text), err
		default:
			return intlReply(call(object, method, args[2:]))
		}
	}
}

func intlRequest(request wire.List) intl.Request {
	return intl.Request{Locales: stringsOf(request.List(0)), Options: stringsOf(request.List(1))}
}

func stringsOf(list wire.List) []string {
	items := make([]string, len(list))
	for i := range list {
		items[i] = list.String(i).UTF8()
	}
	return items
}

func intlReply(reply wire.Value, err error) (wire.Value, error) {
	refusal, ok := errors.AsType[*intl.Error](err)
	switch {
	case !ok:
		return reply, err
	case refusal.IsTypeError:
		return engine.Throw(bytecode.TypeError, "%s", refusal), nil
	}
	return engine.Throw(bytecode.RangeError, "%s", refusal), nil
}

// formatted is the text, or for formatToParts each part's type and value in turn.
func formatted(method wire.String, parts intl.Parts) wire.Value {
	if method == "format" {
		return wire.String(parts.String())
	}
	list := make(wire.List, 0, 2*len(parts))
	for _, part := range parts {
		list = append(list, wire.String(part.Type), wire.String(part.Value))
	}
	return list
}

// intlNumber takes a number, and then the numeral that it is near to, if there is one.
func intlNumber(args wire.List) (intl.Value, error) {
	f := args.Number(0)
	numeral := strings.TrimFunc(string(args.String(1)), func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII })
	if numeral == "" || f == 0 || math.IsNaN(f) || math.IsInf(f, 0) {
		return intl.Float(f), nil
	}
	if strings.ContainsAny(numeral, "xXoObB") {
		n, ok := new(big.Int).SetString(numeral, 0)
		if !ok || n.BitLen() > 1024 { // so it is not near to f, which is finite
			return intl.Float(f), nil
		}
		numeral = n.String()
	}
	return intl.Decimal(decimal.Parse(numeral))
}

// newDateTimeFormat's request ends with the defaults of a toLocale method, if it is for one.
func newDateTimeFormat(r *engine.Run, request wire.List) (*intl.DateTimeFormat, error) {
	return intl.NewDateTimeFormat(intlRequest(request), intl.Defaults(request.String(2)), r.Location())
}

func formatDate(f *intl.DateTimeFormat, method wire.String, args wire.List) (wire.Value, error) {
	if !(math.Abs(args.Number(0)) <= date.MaxTime) {
		return engine.Throw(bytecode.RangeError, "Invalid time value"), nil
	}
	parts, err := f.Format(time.UnixMilli(int64(args.Number(0))))
	if method == "format" {
		return wire.String(intl.PlainSpaces(parts.String())), err
	}
	return formatted(method, parts), err
}

// useCollator compares, or gives the options for the VM's $collate: -1 if it lacks one.
func useCollator(c *intl.Collator, method wire.String, args wire.List) (wire.Value, error) {
	if method == "compare" {
		order, err := c.Compare(args.String(0).UTF8(), args.String(1).UTF8())
		return wire.Number(order), err
	}
	if c.IgnorePunctuation || c.CaseFirst == "upper" {
		return wire.Number(-1), nil
	}
	options := 0
	for bit, isSet := range [...]bool{c.SeesAccents(), c.SeesCase(), c.Numeric, !c.OrdersLatin1Plainly()} {
		if isSet {
			options |= 1 << bit
		}
	}
	return wire.Number(options), nil
}
