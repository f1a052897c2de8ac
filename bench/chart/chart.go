// Package chart draws ratios as strips of dots on a logarithmic scale, in SVG.
package chart

import (
	"bytes"
	"fmt"
	"html"
	"math"
)

// A Panel is a group of rows under a title. One with no rows is left out.
type Panel struct {
	Title string
	Rows  []Row
}

// A Row is a strip of ratios, and their mean.
type Row struct {
	Label  string
	Ratios []float64
	Mean   float64
}

// The picture has no background, so its colours are those that stand out from both white and black.
const (
	ink   = "#757d88"
	ahead = "#2f81f7"
	loss  = "#d9662b"
)

const (
	width       = 760
	left, right = 205, 690 // the ends of the scale
	rowHeight   = 34
)

type canvas struct {
	bytes.Buffer
	low, high float64 // the powers of two at the ends of the scale
	y         float64 // the top of what is drawn next
}

// Draw puts the panels one below the other, on one scale, and the caption last.
func Draw(caption string, panels ...Panel) []byte {
	c := canvas{low: -1, high: 1}
	for _, panel := range panels {
		for _, row := range panel.Rows {
			for _, ratio := range row.Ratios {
				c.low, c.high = min(c.low, math.Floor(math.Log2(ratio))), max(c.high, math.Ceil(math.Log2(ratio)))
			}
		}
	}
	for _, panel := range panels {
		if len(panel.Rows) > 0 {
			c.panel(panel)
		}
	}
	c.text(8, c.y+8, `font-size="12"`, caption)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]g" viewBox="0 0 %[1]d %[2]g" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="14" fill="%[3]s">`+"\n%[4]s</svg>\n", width, c.y+20, ink, c.Bytes())
}

func (c *canvas) panel(p Panel) {
	c.text(8, c.y+20, `font-size="15" font-weight="bold"`, p.Title)
	c.y += 34
	bottom := c.y + float64(len(p.Rows))*rowHeight
	for power := c.low; power <= c.high; power++ {
		x, label, opacity := c.x(math.Exp2(power)), fmt.Sprintf("%g×", math.Exp2(power)), 0.25
		if power < 0 {
			label = fmt.Sprintf("1/%g", math.Exp2(-power))
		} else if power == 0 {
			opacity = 1
		}
		fmt.Fprintf(c, `<path d="M%.1f %gV%g" stroke="%s" stroke-opacity="%g"/>`+"\n", x, c.y, bottom, ink, opacity)
		c.text(x, bottom+16, `font-size="12" text-anchor="middle"`, label)
	}
	for _, row := range p.Rows {
		c.row(row, c.y+rowHeight/2)
		c.y += rowHeight
	}
	c.y += 36
}

func (c *canvas) row(r Row, middle float64) {
	c.text(8, middle+5, "", r.Label)
	for i, ratio := range r.Ratios {
		colour := ahead
		if ratio < 1 {
			colour = loss
		}
		_, offset := math.Modf(0.5 + float64(i)*math.Phi) // spreads any number of dots evenly across the strip
		fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="3" fill="%s" fill-opacity="0.6"/>`+"\n", c.x(ratio), middle+(offset-0.5)*16, colour)
	}
	fmt.Fprintf(c, `<rect x="%.1f" y="%g" width="3" height="28"/>`+"\n", c.x(r.Mean)-1.5, middle-14)
	c.text(width-8, middle+5, `font-size="15" font-weight="bold" text-anchor="end"`, fmt.Sprintf("%.1f×", r.Mean))
}

func (c *canvas) x(ratio float64) float64 {
	return left + (right-left)*(math.Log2(ratio)-c.low)/(c.high-c.low)
}

func (c *canvas) text(x, y float64, attributes, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%g" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}
