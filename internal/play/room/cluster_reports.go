package room

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

const (
	batchingRooms = 8
	// batchTime is enough for the saves of the rooms that tick together.
	batchTime = 20 * time.Millisecond
	// maxReports keeps a batch well under the largest message that NATS takes.
	maxReports = 32
)

// A sentReport is a kill or a result on its way to the home node. It is first in
// its room's log, with the stretch of journal that holds it.
type sentReport struct {
	Kill   *Kill       `json:",omitempty"`
	Result *sentResult `json:",omitempty"`

	recorded *recording.Recording
	// from counts the reports of a room that have not reached the queue.
	from *tenure
}

type sentResult struct {
	Room      sentInfo
	Standings []Standing
	Round     *round.Result
	// Accounts are those of the recording's players, which its file leaves out.
	Accounts []int64
}

func sendResult(result Result) sentReport {
	sent := &sentResult{Room: sendInfo(result.Room), Standings: result.Standings, Round: result.Round}
	if result.Recording != nil {
		for _, p := range result.Recording.Players {
			sent.Accounts = append(sent.Accounts, p.Account)
		}
	}
	return sentReport{Result: sent, recorded: result.Recording}
}

func (r sentReport) match() int64 {
	if r.Kill != nil {
		return r.Kill.Match
	}
	return r.Result.Round.ID
}

// batchesKills reports whether kills wait for their rooms' next saves, and then go to
// the home together. Each one alone takes three writes of NATS, and wakes it for each.
func (h *host) batchesKills() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tenures) >= batchingRooms
}

func (h *host) passReports() {
	for h.reports.await(h.node.life) {
		if h.batchesKills() {
			pass(h.node.life, batchTime)
		}
		for batch := range slices.Chunk(h.reports.take(), maxReports) {
			h.pass(batch)
		}
	}
}

// pass puts reports in the home node's queue, however long NATS is away.
func (h *host) pass(batch []sentReport) {
	for _, r := range batch {
		if r.recorded != nil {
			h.passRecording(r.Result.Round.Replay, r.recorded)
		}
	}
	data := toJSON(batch)
	if persist(h.node.life, func(ctx context.Context) error { return h.node.results.Add(ctx, data) }) == nil {
		for _, r := range batch {
			r.from.unpassed.Add(-1)
		}
	}
}

func (h *host) passRecording(id string, recorded *recording.Recording) {
	n := h.node
	file, err := recorded.Marshal()
	for tries := 0; err == nil; pass(n.life, attemptTime) {
		ctx, cancel := context.WithTimeout(n.life, findTime)
		_, failed := n.results.Files.PutBytes(ctx, id, file)
		cancel()
		if failed == nil {
			return
		}
		// A full broker must not hold up the results behind it.
		if n.Connected() {
			tries++
		}
		if tries == 5 || n.life.Err() != nil {
			err = failed
		}
	}
	n.Log.Warn("a round has no replay", "error", err)
}

// storeReports runs on the home node.
func (n *node) storeReports(ctx context.Context, messages [][]byte) error {
	var reports []sentReport
	for _, data := range messages {
		var batch []sentReport
		if err := json.Unmarshal(data, &batch); err != nil {
			n.Log.Error("a node's reports cannot be read", "error", err)
			continue
		}
		reports = append(reports, batch...)
	}
	var files []string
	for _, r := range reports {
		switch {
		case r.Kill != nil:
			report(&n.edge.hub.reporter, n.config.OnKill, *r.Kill)
		case r.Result != nil:
			result, err := n.receiveResult(ctx, r.Result)
			if err != nil {
				return err
			}
			report(&n.edge.hub.reporter, n.config.OnResult, result)
			if result.Recording != nil {
				files = append(files, result.Round.Replay)
			}
		}
	}
	if n.config.Stored != nil {
		if err := n.config.Stored(ctx); err != nil {
			return err
		}
	}
	for _, id := range files {
		_ = n.results.Files.Delete(ctx, id) // or it expires
	}
	return nil
}

func (n *node) receiveResult(ctx context.Context, sent *sentResult) (Result, error) {
	played := sent.Round
	result := Result{
		Match: played.ID, Room: n.edge.hub.receiveInfo(sent.Room), Finished: played.Finished, Started: played.Started, Ended: played.Ended,
		Standings: sent.Standings, Round: played,
		ShowRatings: func(stakes []rating.Stake) { n.edge.hub.spread(news{Rated: &ratedRound{played.ID, stakes}}) },
	}
	if played.Replay == "" {
		return result, nil
	}
	ctx, cancel := context.WithTimeout(ctx, findTime)
	defer cancel()
	file, err := n.results.Files.GetBytes(ctx, played.Replay)
	if err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) && !errors.Is(err, jetstream.ErrDigestMismatch) {
		return result, err
	}
	// The file is missing if its node died, or if this result has come before.
	if result.Recording, err = recording.Read(bytes.NewReader(file)); err != nil {
		result.Recording, played.Replay = nil, ""
		return result, nil
	}
	for i := range min(len(sent.Accounts), len(result.Recording.Players)) {
		result.Recording.Players[i].Account = sent.Accounts[i]
	}
	return result, nil
}

// toJSON is for this package's own messages, which have only fields that JSON takes.
func toJSON(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}
