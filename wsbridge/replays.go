package wsbridge

import (
	"context"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
)

// maxMarked bounds the kills that Joined lists.
const maxMarked = 1000

func startsReplay(event room.Event) bool {
	_, is := event.Payload.(*playback.Player)
	return is
}

func (s *session) Replay() *playback.Player { return s.view.replay }

func (s *session) StopReplay() {
	s.view = view{}
	s.visit.StopWatching()
}

func (s *session) sendReplay(id uint32, player *playback.Player) {
	info, person := player.Room(), s.visit.Person()
	s.view = view{game: s.games[player.Game], replay: player}
	rules := s.view.game.info(info.Game)
	replay := &protocol.Replay{Id: player.ID, Frames: uint32(player.Frames), Started: player.Started.Format(time.RFC3339)}
	for _, kill := range player.Kills[:min(len(player.Kills), maxMarked)] {
		replay.Kills = append(replay.Kills, uint32(kill.Frame))
	}
	command, link := s.arcade.Address.ReplayInvite(s.visit.Arrival(), player.ID, 0)
	s.answer(id, protocol.ActionJoined, &protocol.Joined{
		Name: person.Name, Guest: person.Guest(), Token: s.knownToken, Game: player.Game, Room: player.ID, Component: rules.Component,
		Info: convert.Room(info), Rules: rules, InviteSsh: command, InviteUrl: link, Replay: replay,
	})
}

// replayFrame sends the kills that lead up to the frame that it returns.
func (s *session) replayFrame(now time.Time) *room.Frame {
	frame, kills, err := s.view.replay.Frame(now)
	if err != nil {
		s.StopReplay()
		s.send(protocol.ActionLeft, &protocol.Left{Code: "damaged", Message: "It cannot be played: " + err.Error() + "."})
	}
	for _, kill := range kills {
		s.sendEvent(kill)
	}
	return frame
}

func (b *Bridge) serveReplay(w http.ResponseWriter, r *http.Request) {
	b.shareWithOrigin(w, r)
	id, isGIF := strings.CutSuffix(strings.ToLower(r.PathValue("id")), ".gif")
	read, contentType, extension := b.replayFile, "application/octet-stream", recording.Extension
	if isGIF {
		read, contentType, extension = b.replayGIF, "image/gif", ".gif"
	}
	payer := b.arcade.Addresses.Guest(b.address(r), nil)
	err := payer.Spend(request.WatchReplay.Cost)
	if err == nil && b.arcade.Private {
		_, err = b.identify(r)
	}
	var file net.Buffers
	var size int
	if err == nil {
		file, size, err = read(r, payer, id)
	}
	if err != nil {
		writeRefusal(w, err)
		return
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(size))
	w.Header().Set("Content-Disposition", `attachment; filename="`+id+extension+`"`)
	w.Header().Set("Cache-Control", "no-store") // a name in it may be erased
	_, _ = file.WriteTo(w)                      // it fails only if the client has gone
}

// replayFile is in pieces, which are shared until the request ends.
func (b *Bridge) replayFile(r *http.Request, payer limits.Payer, id string) (file net.Buffers, size int, err error) {
	recorded, release, err := b.arcade.OpenReplay(r.Context(), b.address(r), payer, id)
	if err != nil {
		return nil, 0, err
	}
	context.AfterFunc(r.Context(), release)
	if err := payer.Spend(limits.ReplayKilobyte.Times(int(recorded.Size() >> 10))); err != nil {
		return nil, 0, err
	}
	if file, size, err = recorded.Pieces(); err != nil {
		return nil, 0, err
	}
	return file, size, b.arcade.HoldAnswer(r.Context(), b.address(r), len(file[0]))
}

func (b *Bridge) replayGIF(r *http.Request, payer limits.Payer, id string) (file net.Buffers, size int, err error) {
	gif, err := b.arcade.ReplayGIF(r.Context(), b.address(r), payer, id)
	if err != nil {
		return nil, 0, err
	}
	return net.Buffers{gif}, len(gif), b.arcade.HoldAnswer(r.Context(), b.address(r), len(gif))
}
