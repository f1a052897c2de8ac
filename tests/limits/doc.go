// Package limits holds each limit in the manual against the product: just inside it,
// and just past it, under a cap on memory and time. There is a file for each page.
// A row whose test needs internal parts or a Redis names that test, which has the same caps.
// "make limits" adds the rows that take seconds or a lot of memory.
package limits
