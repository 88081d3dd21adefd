//go:build cgo

package main

import _ "github.com/duckdb/duckdb-go/v2" // left out of the children that load with rowcall
