package source

import "time"

// State is where a [Source] is in its life.
type State string

// The states. A source that has a version answers in all of them but [Deleted].
const (
	Processing State = "processing" // an update is under way
	Ready      State = "ready"
	Failed     State = "failed" // the last update failed
	Deleted    State = "deleted"
)

// Status is what a host shows of a [Source].
type Status struct {
	State State
	// Version counts up from 1 each time that the content changes. It is 0
	// before the first good version, and for tables that could not be saved to a
	// store that has other writers, since one of those may take the number.
	Version int
	// Loaded is when that version was made, and Checked when the origin was
	// last seen to hold it.
	Loaded, Checked time.Time
	// Stale is set if a refresh has failed, or is overdue and still running.
	Stale    bool
	Approved bool
	// Err is why the last update failed, or nil.
	Err error
	// SaveErr is why the store lacks this version, or nil. The source keeps trying.
	SaveErr error
	// RestoreErr is why the source did not start from what its store held, or nil.
	RestoreErr error
}

// Status returns the source's state. It starts no refresh.
func (s *Source) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := Status{State: Ready, Approved: s.approved, Err: s.err, SaveErr: s.saving.err, RestoreErr: s.restoreErr}
	switch {
	case s.deleted:
		status.State = Deleted
	case s.active != nil || s.replacing > 0:
		status.State = Processing
	case s.err != nil:
		status.State = Failed
	}
	if s.good != nil {
		status.Version, status.Loaded, status.Checked = s.good.dataset.Info().Version, s.good.Loaded, s.good.Checked
		status.Stale = s.stale || s.active != nil && isDue(s.due)
	}
	return status
}
