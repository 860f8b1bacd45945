// Package simtest checks that a game keeps the promises of package sim, which
// rooms and front ends rely on. A game's tests need one line:
//
//	func TestConformance(t *testing.T) { simtest.Run(t, Game()) }
//
// A game with hidden hands or roles also calls [Secrets].
package simtest
