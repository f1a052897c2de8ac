// Package limits holds each limit in the manual against the product: just inside it,
// and just past it, under a cap on memory and time. There is a file for each page.
// "make limits" adds the rows that take seconds or a lot of memory.
package limits
