package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	quietTime = 300 * time.Millisecond // a load shorter than this shows no bar
	barSteps  = 1000
)

// progress is a bar that shows only on a terminal, and only for a long load.
type progress struct {
	terminal io.Writer // nil if there is none
	start    time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(w io.Writer) *progress {
	if !isTerminal(w) {
		return &progress{}
	}
	return &progress{terminal: w, start: time.Now()}
}

// show sets the share that is done. A bar that cannot be drawn stops no load.
func (p *progress) show(done float64) {
	if p.terminal == nil || time.Since(p.start) < quietTime {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription("Reading"), progressbar.OptionThrottle(50*time.Millisecond),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(int(done * barSteps))
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
