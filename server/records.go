package server

import (
	"path/filepath"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/store"
)

func (in *instance) openDataFolder() (local *repository.Local, err error) {
	c := in.flags
	if in.store, err = store.Open(c.Data, in.log); err != nil {
		return nil, err
	}
	in.replays = library.Open(library.Config{Dir: filepath.Join(c.Data, "replays"), Store: in.store, Log: in.log, Space: int64(c.Replays), Keep: c.Keep})
	local = repository.NewLocal(in.store, in.replays)
	in.records = local
	return local, nil
}
