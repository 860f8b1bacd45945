package sshapp

import (
	"context"
	"fmt"
	"io"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// run answers the session's command, and closes the channel.
func (s *session) run(ctx context.Context) {
	defer s.server.containPanic(func() {
		s.complain("Something went wrong in your session, so it was closed. Your stats are kept.")
		s.exit(1)
	})
	code, err := s.dispatch(ctx)
	if err != nil {
		s.complain(err.Error())
		code = request.ExitCode(err)
	}
	s.exit(code)
}

func (s *session) dispatch(ctx context.Context) (code int, err error) {
	a := s.server.arcade
	traced, span := a.Tracer.Start(ctx, "ssh")
	caller, call, err := s.parse(traced)
	if err != nil {
		span.End(err)
		return 0, err
	}
	span.Set("hovershell.command", call.Name())
	// These two may last for hours, and a screen's requests are traces of their own.
	if call.NeedsScreen() {
		span.End(nil)
		return s.openScreen(ctx, caller, call)
	}
	if call.Waits() {
		span.End(nil)
		return 0, s.wait(ctx, call)
	}
	err = s.answer(call)
	span.End(err)
	return 0, err
}

func (s *session) parse(ctx context.Context) (caller accounts.Caller, call *request.Call, err error) {
	a := s.server.arcade
	limit := maxCommandBytes
	if a.Moderator.IsAdmin(s.arrival.Key) {
		limit = maxAdminCommandBytes
	}
	if len(s.line) > limit {
		return caller, nil, refusal.New("too_long", "a command is at most %d bytes, and that one has %d", limit, len(s.line))
	}
	caller, err = a.Identify(ctx, s.arrival)
	if err == nil {
		call, err = request.Parse(ctx, a, caller, s.user, s.line)
	} else if refusal.Code(err) == "banned" {
		call, err = request.ParseBanned(ctx, a, caller, s.line, err)
	}
	if refusal.Code(err) == "not_admin" {
		err = fmt.Errorf("%w\n%s", err, s.keyAdvice())
	}
	return caller, call, err
}

func (s *session) answer(call *request.Call) error {
	a := s.server.arcade
	if call.PrintsFile() && s.window != nil {
		return refusal.New("bad_command", "%s\n    %s %s > FILE.gif", "That is a picture, so leave out -t and send it to a file:", a.Address.SSHCommand(s.arrival), plaintext.Clean(s.line))
	}
	output, err := call.Run()
	s.print(s.channel, output)
	return err
}

func (s *session) openScreen(ctx context.Context, caller accounts.Caller, call *request.Call) (code int, err error) {
	a := s.server.arcade
	start, err := call.Screen()
	if err != nil {
		return 0, err
	}
	if s.window == nil {
		words := plaintext.Clean(s.line)
		if words == "" {
			words = "menu"
		}
		return 0, fmt.Errorf("%s\n    %s\n%s", "The game needs a terminal, which ssh -t asks for:",
			a.Address.SSHCommand(s.arrival, words), "Without one, these commands work: top, stats, rooms, help.")
	}
	return s.play(ctx, caller, start)
}

// keyAdvice is for an admin whose agent offered another key first. The server
// takes the first that signs, and never sees the rest.
func (s *session) keyAdvice() string {
	came := "You came with no key."
	if s.arrival.Key != "" {
		came = fmt.Sprintf("You came with the %s key %s.", s.arrival.Label, s.arrival.Key)
	}
	return came + " If another is an admin's, offer only that: ssh -o IdentitiesOnly=yes -i KEYFILE ..."
}

// complain writes an error. On a terminal it shares the stream with what was
// drawn, because only then does it arrive after the screen has been restored.
func (s *session) complain(message string) {
	if s.window == nil {
		s.print(s.channel.Stderr(), message+"\n")
	} else {
		s.print(s.channel, message+"\n")
	}
}

// rawLineEnds does not double the CR that a CSV has already.
var rawLineEnds = strings.NewReplacer("\r", "", "\n", "\r\n")

// print copies a piece at a time, since a long answer may be shared with other sessions.
func (s *session) print(stream io.Writer, lines string) {
	const pieceSize = 16 << 10
	for len(lines) > 0 {
		piece := lines[:min(len(lines), pieceSize)]
		lines = lines[len(piece):]
		if s.window != nil { // the client has put its terminal in raw mode
			piece = rawLineEnds.Replace(piece)
		}
		if _, err := io.WriteString(stream, piece); err != nil {
			return // nobody is left to tell
		}
	}
}

func (s *session) exit(code int) {
	_, _ = s.channel.SendRequest("exit-status", false, gossh.Marshal(struct{ Status uint32 }{uint32(code)}))
	_ = s.channel.CloseWrite()
	_ = s.channel.Close()
}
