package store

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

func TestOnlyAFaultOfTheDatabaseIsLogged(t *testing.T) {
	for err, want := range map[error]bool{io.ErrUnexpectedEOF: true, context.DeadlineExceeded: true, context.Canceled: false} {
		var log strings.Builder
		code := refusal.Code(Refusal(slog.New(slog.NewTextHandler(&log, nil)), err))
		if code != "unavailable" || (log.Len() > 0) != want {
			t.Errorf("%v: the code is %q, and the log has %q", err, code, &log)
		}
	}
}
