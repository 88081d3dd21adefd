// Package source turns spreadsheets into tables.
//
// An [Origin] says where a spreadsheet is: a [File], an upload in [Bytes], or a
// link that [Resolve] hands to a connection from package gsheets or onedrive.
//
// [Load] reads an origin once. [Open] returns a [Source], which follows it: a
// file can be replaced, a remote spreadsheet is refreshed as it ages, and tools
// answer from the last good version whatever goes wrong meanwhile. With a
// [Store], that version survives a restart, and replicas can share it.
//
// Both take the same [Options], and nil is right for most spreadsheets.
package source
