package site

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"modernc.org/sqlite"
)

var (
	stalls    sync.Map // of channels, by number
	lastStall atomic.Int64
)

func init() {
	sqlite.MustRegisterScalarFunction("stall", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		if resumed, stalled := stalls.Load(args[0]); stalled {
			<-resumed.(chan struct{})
		}
		return int64(0), nil
	})
}

// StallDatabase makes each commit of the store's queue hang until resume, as on a disk that does not answer.
func (s Site) StallDatabase() (resume func()) {
	number, resumed := lastStall.Add(1), make(chan struct{})
	stalls.Store(number, resumed)
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "hovershell.db")+"?_pragma=busy_timeout(10000)")
	Must(s.t, err)
	_, err = db.Exec(fmt.Sprintf(`CREATE TRIGGER stall_%d AFTER UPDATE ON queue_position BEGIN SELECT stall(%[1]d); END`, number))
	Must(s.t, errors.Join(err, db.Close()))
	resume = sync.OnceFunc(func() {
		stalls.Delete(number)
		close(resumed)
	})
	s.t.Cleanup(resume)
	return resume
}
