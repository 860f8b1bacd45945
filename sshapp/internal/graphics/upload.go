package graphics

import (
	"encoding/base64"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const (
	// After maxBatch bytes of images, a drawing begins no other, whatever the link could take.
	maxBatch = 64 << 10
	// maxEarly bounds the images that the first sprites wait for. It leaves a part of 300 KB for the cells before them.
	maxEarly = 250_000
)

const (
	sheetsSlot = iota
	backgroundSlot
)

// uploads are the images that a terminal has been sent.
type uploads struct {
	held   [2]*entry
	heldBy [2]limits.Payer
	// early counts the bytes that have gone while cells were shown.
	early          int
	sentSheets     sheetSet
	sentBackground bool
	// partID is the image of which only the first partSent bytes have gone, or zero.
	// The protocol allows no other command until the rest has.
	partID, partSent int
}

// hold makes a slot's entry the one with a key, and reports whether that has images.
func (s *Screen) hold(display *screen.Display, slot int, k key) bool {
	if s.held[slot] == nil || s.held[slot].key != k {
		s.drop(display, slot)
		s.heldBy[slot] = s.payer()
		s.held[slot], s.busy = s.Cache.acquire(k, !time.Now().Before(s.settled), s.heldBy[slot])
	}
	return s.held[slot] != nil && len(s.held[slot].images) > 0
}

// drop gives a slot's entry back. A background stays in the terminal until the next replaces it,
// or the sheets go and all else with them.
func (s *Screen) drop(display *screen.Display, slot int) {
	if s.held[slot] == nil {
		return
	}
	s.hide(display)
	display.SendImages(func(out []byte) []byte {
		if s.partID != 0 {
			out = append(out, cancelUpload...)
		}
		if slot == sheetsSlot {
			out = s.appendDeleteAll(out)
		}
		return out
	})
	s.Cache.release(s.held[slot], s.heldBy[slot])
	s.held[slot], s.partID, s.partSent, s.sentBackground = nil, 0, 0, false
}

// appendDeleteAll is the only way that images are deleted. When kitty 0.26 deletes
// one, it also forgets every other that is not on the screen.
func (s *Screen) appendDeleteAll(out []byte) []byte {
	out = appendDelete(out, backgroundID)
	for sheet := range maxSheets {
		if s.sentSheets.has(sheet) {
			out = appendDelete(out, firstSheetID+sheet)
		}
	}
	for _, id := range s.tiles.ids {
		out = appendDelete(out, id)
	}
	if s.ghostty {
		out = append(out, deleteSpacer...)
	}
	s.sentSheets, s.tiles, s.early = sheetSet{}, tiles{}, 0
	return out
}

// send uploads what some contents need, and reports whether they can be shown. The first sprites
// wait only for what fits in maxEarly, and the other sheets follow in the next drawings.
func (s *Screen) send(display *screen.Display, contents *Contents) bool {
	if s.showing {
		return s.upload(display, &contents.sheets) || s.busy
	}
	first := s.firstSheets(contents)
	if !s.upload(display, &first) {
		return false
	}
	s.early, s.busy = 0, !s.sentSheets.includes(&contents.sheets)
	return true
}

// firstSheets returns the markers' sheets, and those others that fit, with the players' first.
func (s *Screen) firstSheets(contents *Contents) (first sheetSet) {
	sheets, left := s.held[sheetsSlot].images, maxEarly-s.early+base64.StdEncoding.EncodedLen(s.partSent)
	if !s.sentBackground {
		left -= base64.StdEncoding.EncodedLen(len(s.held[backgroundSlot].images[0].PNG))
	}
	take := func(sheet int, always bool) {
		size := 0
		if sheets[sheet] != nil && !s.sentSheets.has(sheet) && !first.has(sheet) {
			size = base64.StdEncoding.EncodedLen(len(sheets[sheet].PNG))
		}
		if always || size <= left {
			first.add(sheet)
			left -= size
		}
	}
	if s.partSent > 0 && s.partID != backgroundID {
		take(s.partID-firstSheetID, true)
	}
	take(ghostSheet(s.art), true)
	take(ownSheet(s.art), true)
	for _, wanted := range [...]*sheetSet{&contents.pieces, &contents.sheets} {
		for sheet := range sheets {
			if wanted.has(sheet) {
				take(sheet, false)
			}
		}
	}
	return first
}

// upload sends the background and some sheets, and reports whether all of them have gone.
// While cells are shown, it sends only what the link has to spare. Afterwards a sheet goes
// whole, with the first sprite that needs it.
func (s *Screen) upload(display *screen.Display, sheets *sheetSet) (done bool) {
	if s.partID == 0 && s.sentBackground && s.sentSheets.includes(sheets) {
		return true
	}
	payer, spare := s.payer(), maxBatch
	switch {
	case payer.Check(limits.SendSprites) != nil:
		return false
	case !s.showing && s.Spare != nil:
		spare = min(spare, s.Spare())
	}
	display.SendImages(func(out []byte) []byte {
		start := len(out)
		for s.partID = s.nextImage(sheets); s.partID != 0 && (len(out)-start < spare || s.showing && s.partSent > 0); s.partID = s.nextImage(sheets) {
			out = s.appendNextChunk(out)
		}
		if !s.showing {
			s.early += len(out) - start
		}
		payer.Owe(limits.SendSprites, (len(out)-start+999)/1000)
		return out
	})
	done = s.partID == 0
	if s.partSent == 0 {
		s.partID = 0
	}
	s.busy = !done
	return done
}

// nextImage returns the ID of the image to go on with, or zero if none is missing.
func (s *Screen) nextImage(sheets *sheetSet) int {
	if s.partSent > 0 {
		return s.partID
	}
	if !s.sentBackground {
		return backgroundID
	}
	for sheet, drawn := range s.held[sheetsSlot].images {
		switch {
		case !sheets.has(sheet) || s.sentSheets.has(sheet):
		case drawn == nil:
			s.sentSheets.add(sheet)
		default:
			return firstSheetID + sheet
		}
	}
	return 0
}

func (s *Screen) appendNextChunk(out []byte) []byte {
	file := s.held[backgroundSlot].images[0].PNG
	if s.partID != backgroundID {
		file = s.held[sheetsSlot].images[s.partID-firstSheetID].PNG
	}
	out, s.partSent = appendChunk(out, s.partID, file, s.partSent)
	switch {
	case s.partSent < len(file):
		return out
	case s.partID == backgroundID:
		s.sentBackground = true
	default:
		s.sentSheets.add(s.partID - firstSheetID)
	}
	s.partSent = 0
	return out
}
