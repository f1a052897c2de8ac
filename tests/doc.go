// Package tests checks Toolcrib's promises from outside, as a program that embeds
// it would meet them: a manifest goes in, and Host.Call gives the result.
package tests
