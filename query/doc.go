// Package query answers questions about one table exactly, from Go or through
// a tool that an agent calls.
//
// A [Query] filters, selects, groups, aggregates and sorts, and its steps compute
// margins, shares, growth, ranks and days between dates. It is plain data:
// there is no SQL, code or expression in it, and nothing in it can write. [Run]
// evaluates one with no cap on its result. [Tools] gives the same to a model as
// the Tabular Data Tool, with JSON in and out, within caps.
//
// A query means what it would in a spreadsheet. Text compares without regard to
// letter case, outer spaces, Unicode form or width. Comparisons never match an
// empty cell, and aggregates skip them. Sums are exact. A value takes its
// column's type, so "1,000" is a number and "2026-01" is a whole month.
//
// A mistake in a query is a [*tool.Error], whose message says what to change.
package query
