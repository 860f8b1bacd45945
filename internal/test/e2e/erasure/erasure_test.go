package erasure

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

var seed = flag.Uint64("seed", 1, "chooses who does what, and in which order")

func TestNoFileHasAnythingOfADeletedAccount(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Run("one server", func(t *testing.T) {
		t.Parallel()
		playAndDelete(t, start(t, *seed, nil))
	})
	// Three NATS servers also keep each message in their Raft logs.
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		playAndDelete(t, start(t, *seed+1, broker.StartCluster(t)))
	})
}

func playAndDelete(t *testing.T, w *world) {
	for i := range 7 {
		w.signUp().play(fmt.Sprint("den-", i%2))
	}
	w.actAtRandom()
	w.playUntil("everyone is in a replay", func() bool {
		return w.home().Count(`SELECT count(DISTINCT player) FROM replay_players`) == len(w.people)
	})

	w.random.Shuffle(len(w.people), func(i, j int) { w.people[i], w.people[j] = w.people[j], w.people[i] })
	own, byAdmin, banned, second, third := w.people[0], w.people[1], w.people[2], w.people[3], w.people[4]
	third.mergeInto(second)
	second.unlinkOthers()
	second.mergeInto(w.people[w.random.IntN(3)])
	site.Want(t, "merges", w.home().Count(`SELECT count(*) FROM merges`), 2)
	w.restart()
	for _, p := range w.people {
		p.returnToRoom()
	}
	banned.linkKey()
	w.actAtRandom()

	// One message waits from an account that will go, and one for another.
	away, gone := w.signUpAndLeave(), w.signUpAndLeave()
	own.write(away, own.secret())
	w.people[len(w.people)-1].write(gone, gone.secret())
	site.Want(t, "messages that wait", w.home().Count(`SELECT count(*) FROM inbox WHERE kind = ''`), 2)

	// One report is by an account that will go, and one is about another.
	stays := w.people[len(w.people)-1]
	own.report(stays, own.secret())
	stays.report(byAdmin, byAdmin.secret())

	secrets := slices.Concat(gone.secrets, own.secrets, byAdmin.secrets, banned.secrets)
	before := search(t, w.root, secrets)
	inReplay := func(secret string) bool {
		return slices.ContainsFunc(before[secret], func(file string) bool { return strings.HasSuffix(file, ".replay") })
	}
	if len(before[own.name]) == 0 || !slices.ContainsFunc(secrets, inReplay) {
		t.Fatalf("the search is blind: before any deletion it finds only %q", before)
	}

	rounds := w.home().Count(`SELECT count(*) FROM replays`)
	own.ask(protocol.ActionDeleteAccount, &protocol.DeleteAccount{Name: own.name})
	w.admin("delete", byAdmin.name)
	w.admin("delete", gone.name)
	w.admin("ban", banned.name, "--reason", banned.name)
	banned.overSSH("erase", banned.name)
	for _, p := range []*person{own, byAdmin, banned} {
		p.leaveWorld()
	}
	w.backUp()
	w.playUntil("another round is stored", func() bool { return w.home().Count(`SELECT count(*) FROM replays`) > rounds })
	host.Eventually(t, "the files to be wiped", func() bool {
		return w.home().Count(`SELECT (SELECT count(*) FROM erasures WHERE NOT wiped) + (SELECT count(*) FROM replay_players WHERE player IS NULL)`) == 0
	})
	w.expectGone("while the server runs", secrets)
	w.stop()
	w.backUp()
	w.expectGone("after it has stopped", secrets)
	for _, p := range w.people {
		if len(search(t, w.home().Data, []string{p.name})) == 0 {
			t.Errorf("%s went too", p.name)
		}
	}
}

// actAtRandom has everyone do a few things, in any order.
func (w *world) actAtRandom() {
	var acts []func()
	for _, p := range w.people {
		acts = append(acts, p.saveSetting, p.chat, []func(){p.rename, p.beMuted, p.enterTournament}[w.random.IntN(3)], []func(){p.rename, p.chat}[w.random.IntN(2)])
	}
	for _, i := range w.random.Perm(len(acts)) {
		acts[i]()
	}
}

func (w *world) playUntil(what string, done func() bool) {
	w.t.Helper()
	host.Eventually(w.t, what, func() bool {
		for _, p := range w.people {
			p.ask(protocol.ActionReady, nil)
			site.Must(w.t, site.Err(client.Await[*protocol.State](p.patience(), p.conn)))
		}
		return done()
	})
}

// returnToRoom also checks that a room whose log had only placeholders shows its players' names.
func (p *person) returnToRoom() {
	p.t.Helper()
	site.Must(p.t, p.conn.Send(protocol.ActionJoin, &protocol.Join{Room: p.room, Status: true}))
	panel, err := client.Await[*protocol.RoomStatus](p.patience(), p.conn)
	site.Must(p.t, err)
	if text := panel.String(); !strings.Contains(text, p.name) || strings.Contains(text, "player ") {
		p.t.Errorf("%s sees %s", p.name, text)
	}
}

func (w *world) expectGone(when string, secrets []string) {
	w.t.Helper()
	for secret, files := range search(w.t, w.root, secrets) {
		w.t.Errorf("%s, %s is in %q", when, secret, files)
	}
}
