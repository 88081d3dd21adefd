// Package layout finds the tables in a sheet: their headers, their columns,
// and which rows are data as opposed to titles, labels, totals and notes.
//
// It works in stages, each of which takes what the one before it found:
//
//  1. A sheet is cut into areas: the ranges that the options or the file declare
//     (options.go, declared.go), and the rest. An area is cut again between tables
//     that stand side by side (beside.go, touching.go, totalbeside.go).
//  2. The head of an area's next table is found: its titles (preamble.go), the row
//     that names its columns (head.go) and any further header rows under and above
//     that (headerrows.go, headergroups.go).
//  3. The body is walked down to where another table starts (body.go,
//     boundary.go). Only the rows that a quick scan finds unusual are unpacked.
//  4. Each row of the body gets a role and a reason (roles.go). Most of that work
//     is finding totals (totals.go, verdict.go).
//  5. The table, its caption and its warnings follow from the roles (table.go).
//
// Only the last stage changes the grid.
//
// # Terms
//
// Of a sheet:
//
//   - A row's number is the one that a spreadsheet program shows. Its index counts
//     only the rows of an area that are not blank, from 0.
//   - A gap is one or more blank rows.
//   - A block is one table with its titles and notes. Its head is the titles and
//     the header, and its body is all that is under the header.
//   - A detail is a row above the header with several cells, such as "Account, 1234".
//   - Loose cells are a few cells near a table that make no table of their own.
//   - The sample is the first rows of a body. A column is usual if most of them
//     fill it, and typed if it is not text. The key is the first usual column.
//
// Of a row:
//
//   - A word is a cell of text, and a value is a number, a date, a time or a Boolean.
//   - A period is a year or a date, which may be a heading although it is a value.
//   - A prompt is text that ends in a colon.
//   - An entered number is one that is not a formula's result.
//   - A record is a row of data.
//   - A lone row has one cell, or repeats one text across its cells.
//   - A row is unusual if the scan cannot tell at a glance that it is a record.
//
// Of totals:
//
//   - A window is consecutive rows whose sums are compared with a row.
//   - A match is a window whose sums agree with a row. Its digits measure how
//     unlikely that is by chance.
//   - A part is a row of a window, or a total that stands for its own rows there.
package layout
