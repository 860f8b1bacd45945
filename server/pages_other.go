//go:build !linux

package server

func useHugePages(int64) {}
