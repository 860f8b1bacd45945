// Package contest holds the tests that follow docs/contests.md with the real program,
// bubblewrap and Chromium.
package contest
