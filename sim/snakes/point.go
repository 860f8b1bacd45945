package snakes

// A point is a cell, or a step from one cell to the next.
type point struct{ x, y int }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }

// right and left turn a step by a quarter.
func (p point) right() point { return point{-p.y, p.x} }
func (p point) left() point  { return point{p.y, -p.x} }

func (p point) stepsTo(q point) int { return abs(p.x-q.x) + abs(p.y-q.y) }

func (p point) inside() bool { return p.x >= 0 && p.y >= 0 && p.x < side && p.y < side }

func abs(n int) int { return max(n, -n) }
