package tabular

// NotReadyError is an [ErrNotReady] that says which source it is about. A
// source.Source returns it for a preview (see [WithPreview]). Tools for an outside
// audience then ignore a source that is not approved, whether or not it has loaded.
type NotReadyError struct {
	// Name is the source's name, if that is known before it has loaded.
	Name     string
	Approved bool
	// Err is ErrNotReady, or an error that wraps it.
	Err error
}

// Error returns the message of e.Err, after the source's name.
func (e *NotReadyError) Error() string {
	if e.Name == "" {
		return e.Err.Error()
	}
	return e.Name + ": " + e.Err.Error()
}

// Unwrap returns e.Err.
func (e *NotReadyError) Unwrap() error { return e.Err }
