package highlight

import (
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

const (
	mostFramesASecond = 15
	// lastHeld marks the end, before the GIF starts again.
	lastHeld = time.Second
)

// Peak returns the view that shows a recording's best moment. The games are those of this program.
func Peak(r *recording.Recording, games []sim.Game) (picture.View, error) {
	player, err := playback.New(r, games, 0)
	if err != nil {
		return picture.View{}, err
	}
	return viewAt(player, Best(r).Peak)
}

// GIF draws a recording's best moment, with a server's name under it.
func GIF(r *recording.Recording, games []sim.Game, server string) ([]byte, error) {
	player, err := playback.New(r, games, 0)
	if err != nil {
		return nil, err
	}
	moment, stride := Best(r), (r.TickRate+mostFramesASecond-1)/mostFramesASecond
	var animation *picture.Animation
	// The frames are counted from the end, so that the last is among them.
	for at := moment.From + (moment.Until-1-moment.From)%stride; at < moment.Until; at += stride {
		view, err := viewAt(player, at)
		if err != nil {
			return nil, err
		}
		if animation == nil {
			animation = picture.NewAnimation(view, moment.caption(r), picture.Legible(server, ""))
		}
		shownFor := player.TimeOf(stride)
		if at == moment.Until-1 {
			shownFor = lastHeld
		}
		animation.Add(view, shownFor)
	}
	return animation.GIF()
}

func viewAt(player *playback.Player, at int) (picture.View, error) {
	frame, err := player.Still(at)
	if err != nil {
		return picture.View{}, err
	}
	view := picture.View{Game: frame.Room.Game, Mode: frame.Room.Mode, Scene: &frame.Scene}
	for seat, p := range frame.Players {
		view.Names[seat] = picture.Legible(p.Name, fmt.Sprint("player ", seat))
	}
	return view, nil
}
