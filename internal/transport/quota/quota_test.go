package quota

import (
	"net/netip"
	"testing"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

func address(number byte) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{192, 0, 2, number}), 32)
}

func TestGreedyAddressesLeaveSomeForANewcomer(t *testing.T) {
	p := &Pool{Total: 100, Share: 30}
	var releases []func()
	for number, want := range []int64{30, 60, 80, 90, 95} {
		for {
			release, err := p.Hold(address(byte(number)), nil, 1)
			if err != nil {
				if refusal.Code(err) != "rate_limited" || p.Used() != want {
					t.Fatalf("address %d is refused at %d, want %d: %v", number, p.Used(), want, err)
				}
				break
			}
			releases = append(releases, release)
		}
	}
	if _, err := p.Hold(address(9), nil, 6); refusal.Code(err) != "server_full" {
		t.Errorf("more than is left gives %v", err)
	}
	for _, release := range releases {
		release()
		release()
	}
	if p.Used() != 0 || len(p.byAddress) != 0 || len(p.all.holders) != 0 {
		t.Errorf("%d bytes of %d addresses are left", p.Used(), len(p.byAddress))
	}
}

func TestAnItemCountsOnceAndOneMayExceedAShare(t *testing.T) {
	p := &Pool{Total: 50, Share: 30}
	var releases []func()
	for _, number := range []byte{1, 1, 2, 2} {
		release, err := p.Hold(address(number), "final", 50)
		if err != nil {
			t.Fatal(err)
		}
		releases = append(releases, release)
	}
	for _, release := range releases {
		if p.Used() != 50 {
			t.Errorf("%d bytes are counted", p.Used())
		}
		release()
	}
	if p.Used() != 0 {
		t.Errorf("%d bytes are left", p.Used())
	}
}
