// Package canvas is the look of the terminal client: its colours, boxes, tables
// and key hints, and the drawing of Lip Gloss strings into cells.
package canvas
