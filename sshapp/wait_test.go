package sshapp

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
)

func TestAShellWaitsForAnHourInNoPlayersPlace(t *testing.T) {
	withRig(t, arcade.Config{MaxPlayers: 1, MaxPerIP: 1}, func(r *rig) {
		var printed strings.Builder
		shell := r.connect("bob", r.newKey()).session()
		shell.Stdout = &printed
		check(r, shell.Start("wait"))
		pass(time.Hour)
		r.connect("cyd", r.newKey()).expect("wait", 1, "Too many waiting shells")
		pass(time.Minute)

		ada := r.connect("ada", r.newKey()).play("snakes")
		_, err := io.WriteString(ada.keys, "\x19")
		check(r, err)
		check(r, shell.Wait())
		expectText(r.T, printed.String(), "ada is looking for a game of snakes.\n", " snakes snakes-1\n")
	})
}

func TestCtrlCEndsAWaitInATerminal(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		shell := r.connect("bob", r.newKey()).play("wait")
		_, err := io.WriteString(shell.keys, "\x03")
		check(r, err)
		if shell.Wait() == nil {
			r.Error("it ended as if someone had called")
		}
	})
}

func TestAWaitingShellIsGivenTheCommandThatAcceptsAChallenge(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		key := r.newKey()
		first := r.connect("bob", key).play("tanks den")
		_, err := io.WriteString(first.keys, "\x03")
		check(r, err)
		check(r, first.Wait())
		bob := r.connect("bob", key)
		var printed strings.Builder
		shell := bob.session()
		shell.Stdout = &printed
		check(r, shell.Start("wait"))
		pass(time.Second)

		_, err = io.WriteString(r.connect("ada_", r.newKey()).play("snakes").keys, "/challenge bob\r")
		check(r, err)
		check(r, shell.Wait())
		expectText(r.T, printed.String(), "ada_ challenges you to snakes.\n", " accept ada_\n")
		r.connect("bob", key).play("accept ada_")
		pass(time.Second)
		if rooms := r.server.arcade.Hub.Rooms(); !rooms[0].Rated || rooms[0].Players != 2 {
			r.Errorf("the fullest room is %+v", rooms[0])
		}
	})
}
