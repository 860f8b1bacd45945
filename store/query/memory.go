package query

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// SQLite's own heap limit is for the whole process, so a query that reached it would make a result's
// write fail too. Here its allocator is wrapped instead. The driver gives each connection a libc.TLS
// of its own, which comes with every allocation, and tells whose it is.

// memoryMethods is sqlite3_mem_methods. In the translated library, a pointer to a function is a Go func.
type memoryMethods struct {
	malloc  func(tls *libc.TLS, size int32) uintptr
	free    func(tls *libc.TLS, block uintptr)
	realloc func(tls *libc.TLS, block uintptr, size int32) uintptr
	size    func(tls *libc.TLS, block uintptr) int32
	_       [4]uintptr
}

var (
	original, wrapped memoryMethods
	// wrapping is false if something had used SQLite before this package was initialised.
	wrapping bool
	// budgets has a *budget by *libc.TLS. budgeted counts them, so that other connections seldom look.
	budgets  sync.Map
	budgeted atomic.Int32
)

func init() {
	tls := libc.NewTLS()
	defer tls.Close()
	configure := func(option int32, methods *memoryMethods) bool {
		args := libc.NewVaList(uintptr(unsafe.Pointer(methods)))
		defer libc.Xfree(tls, args)
		return sqlite3.Xsqlite3_config(tls, option, args) == sqlite3.SQLITE_OK
	}
	if configure(sqlite3.SQLITE_CONFIG_GETMALLOC, &original) {
		wrapped = original
		wrapped.malloc, wrapped.free, wrapped.realloc = malloc, free, realloc
		wrapping = configure(sqlite3.SQLITE_CONFIG_MALLOC, &wrapped)
	}
}

// A budget is the memory that one connection may still allocate.
type budget struct {
	left     atomic.Int64
	exceeded atomic.Bool
}

func newBudget(tls *libc.TLS, bytes int64) (b *budget, end func()) {
	b = &budget{}
	b.left.Store(bytes)
	budgets.Store(tls, b)
	budgeted.Add(1)
	return b, func() {
		budgets.Delete(tls)
		budgeted.Add(-1)
	}
}

func budgetOf(tls *libc.TLS) *budget {
	if budgeted.Load() == 0 {
		return nil
	}
	found, _ := budgets.Load(tls)
	b, _ := found.(*budget)
	return b
}

// take refuses everything after its first refusal, so that the query ends at once.
func (b *budget) take(bytes int64) bool {
	if b.left.Add(-bytes) < 0 {
		b.exceeded.Store(true)
	}
	return !b.exceeded.Load()
}

// footprint is what a block really takes. SQLite adds a header, and libc rounds up to a power of two.
func footprint(size int32) int64 {
	const header = 8
	return 1 << bits.Len64(uint64(size)+header-1)
}

func malloc(tls *libc.TLS, size int32) uintptr {
	if b := budgetOf(tls); b != nil && !b.take(footprint(size)) {
		return 0
	}
	return original.malloc(tls, size)
}

func realloc(tls *libc.TLS, block uintptr, size int32) uintptr {
	if b := budgetOf(tls); b != nil && !b.take(footprint(size)-footprint(original.size(tls, block))) {
		return 0
	}
	return original.realloc(tls, block, size)
}

func free(tls *libc.TLS, block uintptr) {
	if b := budgetOf(tls); b != nil {
		b.left.Add(footprint(original.size(tls, block)))
	}
	original.free(tls, block)
}
