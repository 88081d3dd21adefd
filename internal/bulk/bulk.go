// Package bulk makes large buffers cheap to fill. A load writes hundreds of
// megabytes that the process has never touched, and a page fault for each four
// kilobytes of them takes a quarter of its time.
package bulk

import "unsafe"

// hugePage is the size of a huge page, where the system has them.
const hugePage = 2 << 20

// Make returns n zero values that the caller is about to fill.
func Make[T byte | int32 | ~uint32](n int) []T {
	values := make([]T, n)
	var zero T
	WillFill(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), n*int(unsafe.Sizeof(zero))))
	return values
}

// WillFill asks the system to back as much of b as it can with huge pages.
func WillFill(b []byte) {
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(b))) % hugePage)
	if len(b) >= skip+hugePage {
		adviseHuge(b[skip:][:(len(b)-skip)/hugePage*hugePage])
	}
}
