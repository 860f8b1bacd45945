package library

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

func addresses(numbers ...int) (all []netip.Prefix) {
	for _, number := range numbers {
		all = append(all, netip.MustParsePrefix(fmt.Sprintf("192.0.2.%d/32", number)))
	}
	return all
}

func TestOneAddressCannotPushOutTheOthersReplays(t *testing.T) {
	for _, flood := range []string{"short", "cup"} {
		withLibrary(t, Config{Space: 16 * each}, func(f *fixture) {
			for number := range 16 {
				f.from = addresses(number)
				f.add(fmt.Sprintf("a%02d", number))
			}
			f.from = addresses(99)
			for number := range 40 {
				if number == 20 {
					f.reopen(f.Config)
				}
				id := fmt.Sprint(flood, number)
				f.add(id)
				f.wantName(id, "ada", "ada")
			}
			f.from = addresses(99, 100) // it has a stranger in it
			f.add("b")
			f.from = addresses(99)
			f.add(flood+"40", flood+"41", flood+"42")
			f.wantFiles(fmt.Sprintf("a03 a04 a05 a06 a07 a08 a09 a10 a11 a12 a13 a14 a15 b %[1]s41 %[1]s42", flood))
		})
	}
}

func TestAnAddressMayUseSpaceThatNobodyElseWants(t *testing.T) {
	withLibrary(t, Config{Space: 4 * each}, func(f *fixture) {
		f.from = addresses(1)
		f.add("a", "b", "c", "d", "e")
		f.wantFiles("b c d e")
	})
}

func TestOneAddressCannotFillTheQueue(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.Close() // as a disk that does not keep up
		r := new(recording.Recording)
		for range maxWaiting {
			f.Add(&round.Result{Replay: "greedy"}, r, addresses(1)...)
		}
		f.Add(&round.Result{Replay: "shared"}, r, addresses(1, 2)...)
		if len(f.waiting) != maxWaitingEach+1 || f.waiting[maxWaitingEach].result.Replay != "shared" {
			t.Errorf("%d replays wait", len(f.waiting))
		}
	})
}
