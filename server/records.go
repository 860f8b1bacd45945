package server

import (
	"context"
	"path/filepath"

	"github.com/hovershell/hovershell/internal/cluster/home"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/store"
)

// openRecords opens the data folder or, on a node that is not the home, the way to it.
func (in *instance) openRecords(ctx context.Context) (err error) {
	c := in.flags
	if in.node != nil && !c.Home {
		remote, err := home.NewRemote(ctx, in.node)
		if err == nil {
			in.records, in.leaveRecords = remote, remote.Close
		}
		return err
	}
	if in.store, err = store.Open(c.Data, in.log); err != nil {
		return err
	}
	in.replays = library.Open(library.Config{Dir: filepath.Join(c.Data, "replays"), Store: in.store, Log: in.log, Space: int64(c.Replays), Keep: c.Keep})
	local := repository.NewLocal(in.store, in.replays)
	in.records = local
	if in.node != nil {
		in.leaveRecords, err = home.Serve(ctx, in.node, local)
	}
	return err
}
