// Package compat tests today's code against each release, built from git
// history: its data folders open, its clusters upgrade, its promised API stays,
// and its programs still play.
package compat
