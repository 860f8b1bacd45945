package rooms

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

// store runs on the home node, for each batch of the queue of results.
func (r *Registry) store(ctx context.Context, recorder *room.Recorder, messages [][]byte) error {
	var files []string
	for _, report := range r.decode(messages) {
		recorded, err := r.fetchRecording(ctx, report)
		if err != nil {
			return err
		}
		if recorded != nil {
			files = append(files, report.Result.Round.Replay)
		}
		recorder.Record(report.Unseal(r.keys).Restore(recorded, r.Publish))
	}
	if err := r.config.Stored(ctx); err != nil {
		return err
	}
	for _, id := range files {
		_ = r.results.Files.Delete(ctx, id) // or it expires
	}
	return nil
}

func (r *Registry) decode(messages [][]byte) (reports []snapshot.Report) {
	for _, data := range messages {
		var batch []snapshot.Report
		if err := json.Unmarshal(data, &batch); err != nil {
			r.node.Log.Error("a node's reports cannot be read", "error", err)
			continue
		}
		reports = append(reports, batch...)
	}
	return slices.DeleteFunc(reports, func(report snapshot.Report) bool { return !report.Sound() })
}

// fetchRecording returns nil if the report has none, its node died before sending it, or this result has come before.
func (r *Registry) fetchRecording(ctx context.Context, report snapshot.Report) (*recording.Recording, error) {
	if report.Result == nil || report.Result.Round.Replay == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, router.FindTime)
	defer cancel()
	file, err := r.results.Files.GetBytes(ctx, report.Result.Round.Replay)
	if err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) && !errors.Is(err, jetstream.ErrDigestMismatch) {
		return nil, err
	}
	recorded, err := recording.Read(bytes.NewReader(file))
	if err != nil {
		return nil, nil // the round then has no replay
	}
	return recorded, nil
}
