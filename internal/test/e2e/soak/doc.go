// Package soak holds a long test of a server under churn, and a benchmark of
// what one greedy address costs. They run only by hand:
//
//	go test -tags soak -v -timeout 25m ./internal/test/e2e/soak
//	go test -tags soak -run '^$' -bench GreedyAddress -benchtime 1x ./internal/test/e2e/soak
package soak
