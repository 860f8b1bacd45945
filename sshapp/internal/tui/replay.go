package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

const skipTime = 5 * time.Second

// A replay is the page that plays a recording, with the view of a match.
type replay struct {
	player *playback.Player
	view   hud.View
	// invite and gif are nil for a file.
	invite func(at time.Duration) (command, link string)
	gif    func() (command, link string)
	// stop gives the recording's memory back.
	stop func()
	// then runs when the replay is left, if it is not nil.
	then     tea.Cmd
	followed sim.Seat
	drawn    *room.Frame
	changed  bool
}

func newReplay(player *playback.Player, layout keys.Layout) *replay {
	return &replay{player: player, stop: func() {}, view: hud.View{Options: hud.Options{Replay: player, Pilot: new(keys.Pilot), Layout: layout}}}
}

func (r *replay) Init() tea.Cmd { return nil }

func (r *replay) View() tea.View { return tea.View{} }

func (r *replay) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if press, ok := msg.(ui.Key); ok && r.press(press) {
		r.stop()
		return r, ui.Close(r.then)
	}
	return r, nil
}

// press reports whether the key is to leave.
func (r *replay) press(key ui.Key) (leave bool) {
	var err error
	if r.view.Overflows() && ui.Pressed(key, scrollKey) {
		r.view.ScrollDialog(ui.Step(key, ui.Up, ui.Down))
		r.changed = true
		return false
	}
	switch p, overlay, name := r.player, &r.view.Overlay, key.Name; name {
	case "esc", hud.LeavePlace:
		leave, *overlay = *overlay == hud.NoOverlay, hud.NoOverlay
	case "space", "enter":
		err = p.Toggle()
	case "left", "h":
		err = p.Skip(-p.FrameAt(skipTime))
	case "right", "l":
		err = p.Skip(p.FrameAt(skipTime))
	case "home", hud.StartPlace:
		err = p.Seek(0)
	case "end", hud.EndPlace:
		err = p.Seek(p.Frames)
	case hud.BackPlace, hud.StepBackPlace:
		err = p.Step(false)
	case hud.ForwardPlace, hud.StepOnPlace:
		err = p.Step(true)
	case "up", "k":
		p.Faster(1)
	case "down", "j":
		p.Faster(-1)
	case hud.NextKillPlace:
		err = p.NextKill()
	case hud.PreviousKillPlace:
		err = p.PreviousKill()
	case "0", "1", "2", "3", "4", "5", "6", "7", "8":
		seat := sim.Seat(name[0] - '0')
		r.followed = ui.If(seat == r.followed, sim.Nobody, seat)
	case hud.FollowNextPlace:
		r.followNext()
	case "tab", hud.ScoresPlace:
		toggle(&r.view, hud.ScoresOverlay)
	case "?", "f1", hud.ReplayHelpPlace:
		toggleHelp(&r.view, p.Room().Game)
	case hud.SharePlace:
		err = r.share()
	case hud.GIFPlace:
		if r.gif != nil {
			toggle(&r.view, hud.GIFOverlay)
			r.view.InviteSSH, r.view.InviteURL = r.gif()
		}
	}
	r.view.Notice, r.changed = "", true
	if err != nil {
		r.view.Notice = err.Error()
	}
	return leave
}

// followNext goes through the players, and then follows nobody.
func (r *replay) followNext() {
	for r.drawn != nil {
		r.followed = (r.followed + 1) % (sim.MaxSeats + 1)
		if r.followed == sim.Nobody || r.drawn.Players[r.followed].Name != "" {
			return
		}
	}
}

// share pauses, so that the moment stays the one that the link names.
func (r *replay) share() error {
	status := r.player.Status()
	if r.invite == nil {
		return nil
	}
	toggle(&r.view, hud.InviteOverlay)
	r.view.InviteSSH, r.view.InviteURL = r.invite(r.player.TimeOf(status.Frame % r.player.Frames))
	return r.player.Pause(true)
}

// draw brings a display up to a time. With reset, nothing that it showed is left.
func (r *replay) draw(display *screen.Display, now time.Time, reset bool) error {
	frame, kills, err := r.player.Frame(now)
	if err != nil || frame == r.drawn && !r.changed && !reset && !r.view.Images.Busy() {
		return err
	}
	if r.drawn == nil || frame.Round != r.drawn.Round {
		r.view, kills = hud.View{Options: r.view.Options}, r.player.KillsSoFar()
	}
	// Banners go by the recording's time, so they stay while it is paused.
	then := r.player.Started.Add(r.player.TimeOf(r.player.Status().Frame))
	for _, kill := range kills {
		r.view.Killed(kill, then)
	}
	if r.changed || reset {
		r.view.Invalidate()
	}
	r.view.Draw(display, frame, r.followed, then)
	r.drawn, r.changed = frame, false
	return nil
}

func (s *session) openReplay(player *playback.Player) {
	page, visit := newReplay(player, s.env.Layout), s.env.Visit
	page.invite = func(at time.Duration) (command, link string) {
		return visit.Arcade.Address.ReplayInvite(visit.Arrival(), player.ID, at)
	}
	page.gif = func() (command, link string) { return visit.Arcade.GIFDownload(visit.Arrival(), player.ID) }
	page.stop = visit.StopWatching
	if back := s.env.AfterReplay; back.Replay == player.ID && back.Room.Room != "" {
		page.then = s.env.Join(back.Room)
	}
	s.env.AfterReplay = pages.WayBack{}
	s.run(s.stack.Open(page))
	s.dirty = true
}

// drawReplay lets keys wait a moment, so that a flood of them makes one drawing a tick.
func (s *session) drawReplay(page *replay) {
	if (s.dirty || s.sprites.Busy()) && !s.sheet.ready(s.member.Nudge) || !s.link.Ready() {
		return
	}
	s.prepare()
	page.view.Images = &s.sprites.Screen
	page.view.Prompt = ui.If(s.env.Notice.Text != "", s.env.NoticeLine, nil)
	page.view.Phone, s.env.Typing = s.env.Phone, false
	if err := page.draw(&s.display, time.Now(), s.dirty); err != nil {
		s.end("It cannot be played: "+err.Error()+".", 1)
	}
	s.sheet, s.dirty = sheet{}, false
	s.followUpload()
}
