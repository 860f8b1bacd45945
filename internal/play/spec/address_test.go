package spec

import (
	"net/netip"
	"testing"
)

func TestATagTellsVisitorsApartAndCannotBeTurnedBack(t *testing.T) {
	sharing := map[netip.Prefix]int{}
	const addresses = 1 << 16
	for i := range addresses {
		tag := AddressTag(netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}), 32))
		if AddressTag(tag) != tag || !netip.MustParsePrefix("100::/108").Contains(tag.Addr()) {
			t.Fatalf("%v is no tag of 20 bits", tag)
		}
		sharing[tag]++
	}
	if len(sharing) < addresses*95/100 {
		t.Errorf("%d addresses have only %d tags", addresses, len(sharing))
	}
	if tag := AddressTag(netip.Prefix{}); tag.IsValid() {
		t.Errorf("no address has the tag %v", tag)
	}
}
