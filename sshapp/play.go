package sshapp

import (
	"context"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// play gives the terminal to the game. Whatever can be refused is asked first,
// so that a refusal is a plain line on an untouched screen.
func (s *session) play(ctx context.Context, caller accounts.Caller, start request.Screen) (code int, err error) {
	visit, err := s.server.arcade.Admit(caller)
	if err != nil {
		return 0, err
	}
	defer visit.Drop()
	if start.Join != nil {
		if err := s.join(ctx, visit, *start.Join); err != nil {
			return 0, err
		}
	}
	if start.Say != "" {
		if err := request.Say.Do(ctx, visit, &protocol.Say{Text: start.Say}); err != nil {
			return 0, err
		}
	}
	if start.Tournament != "" {
		if err := s.enter(ctx, visit, start); err != nil {
			return 0, err
		}
	}
	if start.Replay != "" {
		if err := request.WatchReplay.Do(ctx, visit, request.Replay{ID: start.Replay, At: start.At}); err != nil {
			return 0, err
		}
	}

	visit.Arrive()
	link := newLink(s.channel, s.ticked, visit)
	defer link.retry.Stop()
	s.running.Go(func() { s.watch(ctx, link) })
	farewell, code := tui.Run(ctx, visit, tui.Terminal{
		Input: keyboard{s}, Link: link, Term: s.term, Env: s.env, Size: s.window.current(), Resizes: s.window.resizes,
		Answers: s.window.measured, Presses: &s.typed.presses, Images: &s.server.images, Bandwidth: &link.pacer,
	}, start)
	link.KeepStep(false)
	// With no farewell the connection was lost, and the seat is kept.
	if farewell != "" {
		visit.Close()
		s.print(s.channel, farewell+"\n")
	}
	return code, nil
}

// A keyboard counts what a terminal takes, and the connection pays before it
// reads on. Waiting here instead would let unread keys fill the SSH window.
type keyboard struct{ *session }

func (k keyboard) Read(buffer []byte) (int, error) {
	n, err := k.channel.Read(buffer)
	k.typed.bytes.Add(int64(n))
	return n, err
}

func (s *session) join(ctx context.Context, visit *arcade.Visit, wanted room.Request) error {
	if !wanted.Watch && visit.CanRegister() {
		if err := visit.RegisterLike(ctx, s.user); err != nil {
			visit.Send(room.Event{Kind: room.Notice, Text: "You play as a guest. " + err.Error()})
		}
	}
	err := request.EnterRoom.Do(ctx, visit, wanted)
	if refusal.Code(err) == "wrong_game" {
		err = fmt.Errorf("%w\nTo play whatever it plays: %s", err, s.server.arcade.Address.SSHCommand(s.arrival, "join", wanted.Room))
	}
	return err
}

// watch puts the session's deadline off for as long as the client both answers
// and takes what is written.
func (s *session) watch(ctx context.Context, link *link) {
	defer s.server.containPanic(func() { s.deadline.Reset(0) })
	link.probe(ctx.Done(), func(stuck time.Duration) { s.deadline.Reset(silenceLimit - stuck) })
}
