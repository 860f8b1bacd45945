package simtest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// trialScale is the screen pixels to a board pixel at which pictures are tried.
const trialScale = 4

func checkSheets(game sim.Game) (problems []string) {
	art := game.Art
	switch {
	case art == nil:
		return nil
	case art.Place == nil || art.Background == nil:
		return []string{"Art needs a Place and a Background"}
	case len(art.Sheets) > sim.MaxSheets:
		return []string{fmt.Sprintf("Art has %d sheets: use at most %d", len(art.Sheets), sim.MaxSheets)}
	}
	check := func(name string, sheet sim.Sheet) {
		if err := checkSheet(sheet); err != nil {
			problems = append(problems, fmt.Sprint(name, ": ", err))
		}
	}
	for i, sheet := range art.Sheets {
		check(fmt.Sprint("sheet ", i), sheet)
	}
	if art.Own.Draw != nil {
		check("Art.Own", art.Own)
	}
	if art.Ghost.Draw != nil {
		check("Art.Ghost", art.Ghost)
	}
	if art.Legend.Draw != nil {
		check("Art.Legend", art.Legend)
	}
	if art.Legend.Draw != nil && art.Legend.Frames != len(game.Legend) {
		problems = append(problems, fmt.Sprintf("Art.Legend has %d frames: give it one for each of the %d pieces", art.Legend.Frames, len(game.Legend)))
	}
	return problems
}

func checkSheet(sheet sim.Sheet) (err error) {
	defer catchPanic(&err)
	switch {
	case sheet.Frames < 1 || sheet.Frames > sim.MaxFrames || sheet.Draw == nil:
		return fmt.Errorf("it has %d frames: give it from 1 to %d, and a Draw", sheet.Frames, sim.MaxFrames)
	case min(sheet.Width, sheet.Height) < sim.Pixel/trialScale || max(sheet.Width, sheet.Height) > sim.MaxFrameSize:
		return fmt.Errorf("a frame is %d by %d: a board pixel is sim.Pixel long, and a side is from %d to %d",
			sheet.Width, sheet.Height, sim.Pixel/trialScale, sim.MaxFrameSize)
	}
	size := image.Pt(sheet.Width, sheet.Height).Mul(trialScale).Div(sim.Pixel)
	for frame := range sheet.Frames {
		if _, err := drawTwice(size, func(picture *image.RGBA) { sheet.Draw(picture, frame) }); err != nil {
			return fmt.Errorf("frame %d %w", frame, err)
		}
	}
	return nil
}

func drawTwice(size image.Point, draw func(*image.RGBA)) (*image.RGBA, error) {
	first, second := image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: size})
	draw(first)
	draw(second)
	if !bytes.Equal(first.Pix, second.Pix) {
		return nil, errors.New("differs when it is drawn again: pictures are kept, so draw from the arguments alone")
	}
	return first, nil
}

// drawInCells calls what only some terminals do, so that a panic there is found.
func drawInCells(game sim.Game, ticks []tick) {
	const ticksPerDetail = 50
	var board sim.Board
	for n := range ticks {
		scene := &ticks[n].scene
		if game.Landmarks != nil {
			game.Landmarks(scene)
		}
		if game.Captions != nil {
			game.Captions(nil, scene)
		}
		if game.Detail != nil && n%ticksPerDetail == 0 {
			game.Detail(&board, scene, 3+n/ticksPerDetail%6)
		}
	}
}

// checkSprites runs after the round, so sprites that follow from the match and not from the scene are found out.
func checkSprites(art *sim.Art, mode sim.Mode, ticks []tick) error {
	if art == nil {
		return nil
	}
	var sprites, again []sim.Sprite
	for n := range ticks {
		scene := &ticks[n].scene
		sprites, again = art.Place(sprites[:0], scene, mode), art.Place(again[:0], scene, mode)
		if !slices.Equal(sprites, again) {
			return fmt.Errorf("after %d steps: Place gives other sprites for the same scene: it must keep nothing", n)
		}
		if len(sprites) > sim.MaxSprites {
			return fmt.Errorf("after %d steps: there are %d sprites: place at most %d", n, len(sprites), sim.MaxSprites)
		}
		for _, s := range sprites {
			if s.Sheet < 0 || s.Sheet >= len(art.Sheets) || s.Frame < 0 || s.Frame >= art.Sheets[s.Sheet].Frames {
				return fmt.Errorf("after %d steps: a sprite has frame %d of sheet %d, which Art.Sheets does not have", n, s.Frame, s.Sheet)
			}
		}
	}
	return checkBackground(art, ticks)
}

func checkBackground(art *sim.Art, ticks []tick) error {
	const mostMaps = 10
	maps := make([]string, len(ticks))
	for n := 0; n < len(ticks) && art.Map != nil; n++ {
		maps[n] = art.Map(&ticks[n].scene)
	}
	if maps = slices.Compact(maps); len(maps) > mostMaps {
		return fmt.Errorf("the Map changed %d times in %d steps, and each time the whole background is sent: make sprites of what changes", len(maps)-1, len(ticks)-1)
	}
	board := &ticks[0].scene.Board
	picture, err := drawTwice(image.Pt(board.Width, board.Height), func(picture *image.RGBA) { art.Background(picture, maps[0]) })
	switch {
	case err != nil:
		return fmt.Errorf("the Background %w", err)
	case !picture.Opaque():
		return errors.New("the Background leaves a part of its picture transparent: fill all of it")
	}
	return nil
}
