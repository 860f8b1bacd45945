// Package desktop tests play in real graphical terminals, on a virtual X display.
package desktop
