// Package snakes is the snake game: its rules, bots and painting. It uses only
// the general game interface, and front ends draw it from its board alone.
package snakes
