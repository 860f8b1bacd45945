// Package soak holds a long test of a server under churn. It runs only by hand:
//
//	go test -tags soak -v -timeout 20m ./internal/test/e2e/soak
package soak
