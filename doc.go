// Package rowcall gives AI agents exact answers from spreadsheets. This
// package is the overview; the code is in those below it.
//
// A host loads a CSV, XLSX, XLS or ODS file, a Google Sheet or a OneDrive workbook
// into typed tables, and gives its agent read-only tools over them. The model
// fills in JSON, never SQL or code, and gets an exact answer or an error that
// says what to change.
//
// # Tables
//
//   - [github.com/rowcall/rowcall/source] reads a spreadsheet as its owner
//     sees it, once or as a live source. Its packages gsheets and onedrive
//     connect to those services, and sourcetest fakes them. Its package folder
//     follows a folder of files.
//   - [github.com/rowcall/rowcall/source/catalog] keeps a platform's sources
//     by tenant and key, within a memory budget, on any number of replicas.
//   - [github.com/rowcall/rowcall/tabular] holds the tables, and the views
//     that limit what a caller sees of them.
//
// # Tools
//
//   - [github.com/rowcall/rowcall/query] filters, computes, groups and
//     sums, from Go or as a tool. Its package recipe prepares one table from several.
//   - [github.com/rowcall/rowcall/lookup] finds rows in one tab, such as a
//     price list.
//   - [github.com/rowcall/rowcall/discovery] finds the table for a question
//     among many.
//   - [github.com/rowcall/rowcall/tabular/tool] is what a tool is to any
//     agent runtime. Its package mcptool serves tools over MCP.
//
// Zero values and nil options are the right defaults. Whatever blocks takes a
// context. Tables and tools are safe for concurrent use. The library logs
// nothing, and writes nothing unless it is given a store.
package rowcall
