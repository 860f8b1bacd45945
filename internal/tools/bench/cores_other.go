//go:build !linux

package bench

func reserveCore(int, ...int) (release func(), err error) { return func() {}, nil }
