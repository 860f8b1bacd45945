package server

import (
	"path/filepath"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/store"
)

func (in *instance) openDatabase() (err error) {
	in.store, err = store.Open(in.flags.Data, in.log)
	return err
}

// openReplays comes once the database is known to be the right one, since it holds the files to it.
func (in *instance) openReplays() *repository.Local {
	c := in.flags
	in.replays = library.Open(library.Config{Dir: filepath.Join(c.Data, "replays"), Store: in.store, Log: in.log, Space: int64(c.Replays), Keep: c.Keep})
	local := repository.NewLocal(in.store, in.replays)
	in.records = repository.Traced{Store: local}
	return local
}
