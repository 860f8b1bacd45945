// Package pages holds the terminal's menus, one Bubble Tea model a file, built from
// package ui. They ask a visit for things through commands, and know nothing of the
// session, its goroutines or the arena.
package pages
