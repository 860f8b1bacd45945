package recording_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/quota"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestAnAddressesLongRoundsAreRecordedOnlyWithinItsShare(t *testing.T) {
	s := session{game: tanks.Game(), options: spec.Options{RoundTime: 7 * time.Minute}, people: 8}
	pool := &quota.Pool{Total: 1 << 20, Share: 200 << 10}
	var recorders []*recording.Recorder
	for _, address := range []string{"192.0.2.1/32", "192.0.2.1/32", "192.0.2.2/32"} {
		recorder := recording.NewRecorder(&s.game).Within(pool)
		recorder.CountAgainst(netip.MustParsePrefix(address))
		recorders = append(recorders, recorder)
	}
	withRival := recording.NewRecorder(&s.game).Within(pool)
	rival := netip.MustParsePrefix("192.0.2.9/32")
	release, err := pool.Hold(rival, nil, pool.Share)
	if err != nil {
		t.Fatal(err)
	}
	withRival.CountAgainst(rival)
	withRival.CountAgainst(netip.MustParsePrefix("192.0.2.3/32"))
	recorders = append(recorders, withRival)
	result := resultOf(s.play(func(r *round.Round, scene *sim.Scene, kills []sim.Kill) {
		for _, recorder := range recorders {
			recorder.Tick(r, scene, kills)
		}
	}))
	release()
	var codes [4]string
	for i, recorder := range recorders {
		_, err := recorder.Finish(result, nameOf)
		codes[i] = refusal.Code(err)
	}
	if codes[0]+codes[1] != "rate_limited" || codes[2]+codes[3] != "" || pool.Used() != 0 {
		t.Errorf("the rounds end with %q, and %d bytes are still counted", codes, pool.Used())
	}
}
