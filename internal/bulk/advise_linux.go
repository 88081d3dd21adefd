package bulk

import "syscall"

func adviseHuge(b []byte) {
	_ = syscall.Madvise(b, syscall.MADV_HUGEPAGE) // only a hint, which the system may be set to refuse
}
