package workload

import (
	"fmt"
	"strings"
)

func mailbox(r random, scale int) object {
	subjects := list(2*scale, func(int) string { return r.words(3, 5) })
	return object{"messages": list(4*scale, func(int) string {
		name := r.name()
		return strings.Join([]string{
			fmt.Sprintf("From: %q <%s@example.%s>", name, strings.ReplaceAll(name, " ", "."), pick(r, "com", "org", "net")),
			"To: support@example.com,\r\n billing@example.com",
			"Date: " + r.moment(30).Format("Mon, 02 Jan 2006 15:04:05 -0700"),
			"Subject: " + pick(r, "", "Re: ", "RE: Fwd: ") + pick(r, subjects...),
			"",
			r.sentence(),
			fmt.Sprintf("I paid $%.2f for ORD-%05d. %s", r.price(), r.IntN(100000), r.sentence()),
			"> " + r.sentence(),
		}, "\r\n")
	})}
}

func markdown(r random, scale int) object {
	return object{"markdown": strings.Join(list(4*scale, func(int) string {
		return strings.Join([]string{
			strings.Repeat("#", r.between(1, 3)) + " " + r.sentence(),
			r.sentence() + " " + r.sentence() + pick(r, "", "", " "),
			fmt.Sprintf("See [%s](%s://example.com/%s) for **%s**.", r.words(1, 3), pick(r, "http", "https"), r.words(1, 1), r.words(1, 2)),
			pick(r, "- "+r.sentence()+"\n- "+r.sentence(), "```\n"+r.words(4, 8)+"\n```"),
		}, "\n\n")
	}), "\n\n")}
}

func formulas(r random, scale int) object {
	return object{"cells": list(20*scale, func(i int) object {
		operand := func() string {
			if i == 0 || r.oneIn(2) {
				return fmt.Sprint(r.price())
			}
			return fmt.Sprint("A", r.between(1, i))
		}
		shape := pick(r, "=(%s + %s) / 2 - %s * 0.1", "=AVG(%s, %s, %s)", "=MIN(%s * 1.2, MAX(%s, %s))", "=ABS(-%s + %s) / (ABS(%s) + 1)")
		if r.oneIn(40) {
			shape = "=(%s + %s) / (%s * 0)"
		}
		return object{"cell": fmt.Sprint("A", i+1), "formula": fmt.Sprintf(shape, operand(), operand(), operand())}
	})}
}

func searches(r random, scale int) object {
	return object{
		"prefixes": []string{"a", "ch", "de", "order ", "re", "s", "w", "zz"},
		"searches": list(60*scale, func(int) string { return r.words(1, 3) }),
	}
}
