package tool

// Caps bounds what one call takes and returns. A result that was cut says so. A field
// that is zero takes its default.
type Caps struct {
	// DefaultRows is how many rows a call with no limit returns: 50.
	DefaultRows int `json:"default_rows,omitempty"`
	// MaxRows is how many rows a call returns at most: 200, or DefaultRows if
	// that is more.
	MaxRows int `json:"max_rows,omitempty"`
	// Window is how far into one result paging reaches: 1,000 rows, or MaxRows
	// if that is more. It bounds cost, not access: a model can reach later rows
	// with another filter or order. Use a view to keep rows from a caller.
	Window int `json:"window,omitempty"`
	// MaxBytes is the size of a result at most: 32 KiB. It may not be set
	// below 1 KiB.
	MaxBytes int `json:"max_bytes,omitempty"`

	// MaxSeconds is how long a query may run, once its source is ready: 30.
	// Past it, the call gives [LimitExceeded].
	MaxSeconds float64 `json:"max_seconds,omitempty"`
	// MaxMemory is about how many bytes a query may take for its groups, steps
	// and unpivoted rows: 256 MiB. A query that needs more gives [LimitExceeded]
	// before it takes them.
	MaxMemory int `json:"max_memory,omitempty"`
}
