package parallel

// GrowStack enlarges a new goroutine's stack in one step, before work that calls
// deeply. Otherwise the runtime doubles it several times and walks every frame
// each time, which shows in the time that a small file takes to load.
//
//go:noinline
func GrowStack() {
	var frame [16 << 10]byte
	use(frame[:])
}

// use keeps the compiler from leaving an array out of its caller's frame.
//
//go:noinline
func use([]byte) {}
