package sim

import "image"

// Limits on an [Art].
const (
	MaxSheets = 256
	// MaxFrames is the most in a sheet.
	MaxFrames = 64
	// MaxFrameSize is the longest side of a frame, in the units of an [Entity].
	MaxFrameSize = 16 * Pixel
	// MaxSprites is the most in a scene. The server leaves out any more.
	MaxSprites = 2048
)

// Art draws a game with images, for terminals that can show them. Its functions may be
// called from any goroutine, and must give the same result for the same arguments.
//
// A picture that it is asked to draw starts transparent, with its corner at 0, 0. The
// picture's size follows from the player's font, so the drawing must stretch to fill it.
type Art struct {
	// Sheets are listed from the floor up: a later one's sprites cover an earlier one's.
	// A terminal is sent a sheet once, when a sprite first needs it.
	Sheets []Sheet
	// Place appends a scene's sprites. Only those that have changed since the last
	// tick cost anything to send. The scene may come from an older release or a
	// stranger's file, so Place must leave out whatever it does not know.
	Place func(sprites []Sprite, scene *Scene, mode Mode) []Sprite
	// Map, which may be nil, describes what never moves in a scene, in any form that
	// Background understands. The background is sent again whenever that changes.
	Map func(scene *Scene) string
	// Background fills a picture of the whole board with what lies under the sprites.
	Background func(picture *image.RGBA, description string)
	// Own is put on the viewer's own piece, and Ghost where a past run was. Each has
	// one frame. Without a Draw, the terminal uses letters instead.
	Own, Ghost Sheet
	// Legend has a frame for each [Piece] of the game's Legend, 4 board pixels square.
	// Without a Draw, the pieces' own pictures are shown.
	Legend Sheet
}

// A Sheet is a set of pictures of one size, called frames. A terminal cannot turn or
// tint a picture, so each angle is a frame, and each colour is best given a sheet.
type Sheet struct {
	Frames int
	// Width and Height are those of a frame, in the units of an [Entity].
	Width, Height int
	Draw          func(picture *image.RGBA, frame int)
}

// A Sprite is one frame of one of the Sheets of an [Art], placed on the board.
type Sprite struct {
	Sheet, Frame int
	// X and Y are its centre, in the units of an [Entity].
	X, Y int32
}
