package rooms_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// A dataFolder is a node's, from one run to the next.
type dataFolder struct {
	t    *testing.T
	dir  string
	file *disk.Spool
}

func (f *dataFolder) use(config *rooms.Config) {
	if f.file != nil {
		_ = f.file.Close()
	}
	var err error
	if config.Waiting, err = disk.ClaimSpool(f.dir, "results", func() string { return "ours" }); err != nil {
		f.t.Fatal(err)
	}
	f.file = config.Waiting.Spool
	f.t.Cleanup(func() { _ = config.Waiting.Spool.Close() })
}

func (f *dataFolder) text() string {
	text, err := os.ReadFile(f.file.Path())
	if err != nil {
		f.t.Fatal(err)
	}
	return strings.Trim(string(text), "\x00")
}

// afterACutOffRound has ada win a round on a node that was cut off in the middle of it, with one kill before and one after.
func afterACutOffRound(t *testing.T, test func(*bout, *dataFolder)) {
	inCluster(t, func(c *fleet) {
		folder := &dataFolder{t: c.t, dir: c.t.TempDir()}
		b := &bout{fleet: c, first: c.start("first", bothRoles, folder.use), edge: c.start("edge", edgeOnly)}
		b.ada, b.bob = c.arrive(b.first, "ada").join(forTwo), c.arrive(b.first, "bob").join(forTwo)
		b.second = c.start("second", roomsOnly)
		b.ada.kill(b.bob)
		b.advance(2 * time.Second)
		b.first.cutOff(true)
		b.advance(10 * time.Second)
		b.ada.kill(b.bob)
		b.ada.tap(sim.Input{Buttons: finish})
		b.advance(time.Second / 10)
		want(b.world, "ada has won, and the file says so", b.ada.me().Won && strings.Contains(folder.text(), `"won":true`), true)
		want(b.world, "the file has her name", strings.Contains(folder.text(), `"ada"`), false)
		test(b, folder)
	})
}

// outcomes lists the rounds that the home has had, as each first came.
func (c *fleet) outcomes() (all []string) {
	_, results := c.stored()
	seen := map[int64]bool{}
	for _, result := range results {
		if r := result.Round; !seen[r.ID] {
			seen[r.ID] = true
			all = append(all, fmt.Sprintf("finished=%v kills=%d", r.Finished, r.Standings[0].Kills))
		}
	}
	return all
}

func TestACutOffNodesResultsAreStoredAfterItsNextStart(t *testing.T) {
	afterACutOffRound(t, func(b *bout, folder *dataFolder) {
		b.advance(15 * time.Second)
		b.bob.kill(b.ada)
		b.first.stop(b.t.Context())
		want(b.world, "lost", b.first.rooms.Lost(), nil)
		b.advance(time.Minute)

		next := b.start("first", bothRoles, folder.use)
		b.advance(5 * time.Second)
		want(b.world, "rounds", fmt.Sprint(b.outcomes()), "[finished=true kills=2 finished=false kills=1]")
		want(b.world, "kills and results", fmt.Sprint(b.distinct()), "3 2")
		want(b.world, "the file", folder.text(), "")
		want(b.world, "the round is played again", b.arrive(next, "ada").join(forTwo).info().Paused, false)
	})
}

func TestACutOffNodesResultOutlastsItsCrash(t *testing.T) {
	afterACutOffRound(t, func(b *bout, folder *dataFolder) {
		crashed := &dataFolder{t: b.t, dir: b.t.TempDir()}
		if err := os.CopyFS(crashed.dir, os.DirFS(folder.dir)); err != nil {
			b.t.Fatal(err)
		}
		b.start("first", bothRoles, crashed.use)
		b.advance(3 * time.Minute)
		_, results := b.stored()
		want(b.world, "rounds", fmt.Sprint(b.outcomes(), len(results)), "[finished=true kills=2] 1")
	})
}

func TestTheFileIsEmptiedWhenNATSIsBack(t *testing.T) {
	afterACutOffRound(t, func(b *bout, folder *dataFolder) {
		b.first.cutOff(false)
		b.advance(5 * time.Second)
		want(b.world, "rounds, and the file", fmt.Sprint(b.outcomes())+folder.text(), "[finished=true kills=2]")
	})
}

func TestAWaitingRoundThatWentOnElsewhereHasOneResult(t *testing.T) {
	afterACutOffRound(t, func(b *bout, folder *dataFolder) {
		b.first.stop(b.t.Context())
		b.ada, b.bob = b.arrive(b.edge, "ada").join(room.Request{}), b.arrive(b.edge, "bob").join(forTwo)
		b.start("first", bothRoles, folder.use)
		b.advance(5 * time.Second)
		want(b.world, "rounds, and the file", fmt.Sprint(b.outcomes())+folder.text(), "[]")
		b.finish()
	})
}

func TestANodeWithNoFileSaysThatItHasLostAResult(t *testing.T) {
	inBout(t, 2, func(b *bout) {
		b.first.cutOff(true)
		b.advance(10 * time.Second)
		b.ada.tap(sim.Input{Buttons: finish})
		b.advance(time.Second / 10)
		want(b.world, "ada has won", b.ada.me().Won, true)
		b.first.stop(b.t.Context())
		want(b.world, "lost", strings.HasSuffix(fmt.Sprint(b.first.rooms.Lost()), ": 1"), true)
	})
}
