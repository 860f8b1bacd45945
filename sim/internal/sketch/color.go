package sketch

// A Color has parts from 0 to 1, which are not multiplied by A.
type Color struct{ R, G, B, A float64 }

// The colours that the browser's views have too.
var (
	Night   = RGB(0x070b14)
	White   = RGB(0xffffff)
	Steel   = RGB(0xe6efff)
	Cyan    = RGB(0x4de3ff)
	Amber   = RGB(0xffb347)
	Flame   = RGB(0xff6a2b)
	Green   = RGB(0x5dffa0)
	Violet  = RGB(0xc58bff)
	Magenta = RGB(0xff30d7)
)

// RGB takes 0xRRGGBB.
func RGB(rgb uint32) Color {
	return Color{float64(rgb>>16&0xff) / 0xff, float64(rgb>>8&0xff) / 0xff, float64(rgb&0xff) / 0xff, 1}
}

// Faded keeps a share of the colour's opacity.
func (c Color) Faded(share float64) Color {
	c.A *= clamp(share)
	return c
}

// Mixed goes a share of the way to another colour.
func (c Color) Mixed(other Color, share float64) Color {
	share = clamp(share)
	return Color{c.R + (other.R-c.R)*share, c.G + (other.G-c.G)*share, c.B + (other.B-c.B)*share, c.A}
}
