package spec

import (
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
)

// tags is the discard block of RFC 6666, from which no visitor comes.
var tags = netip.MustParsePrefix("100::/64")

// AddressTag stands for an address wherever one is stored. It is a hash of 20 bits: two visitors
// share a tag once in a million times, and each tag fits about 4,000 IPv4 addresses, so that it
// cannot be turned back. The tag of a tag, or of no address, is itself.
func AddressTag(address netip.Prefix) netip.Prefix {
	if !address.IsValid() || tags.Contains(address.Addr()) {
		return address
	}
	sum, tag := sha256.Sum256([]byte(address.String())), tags.Addr().As16()
	tag[13], tag[14], tag[15] = sum[0]&0x0f, sum[1], sum[2]
	return netip.PrefixFrom(netip.AddrFrom16(tag), 128)
}

// AddressGroup numbers an address from 1, for dividing a shared space. With few groups, each has so many addresses that it tells nothing of one.
func AddressGroup(address netip.Prefix, groups int) int {
	sum := sha256.Sum256([]byte(address.String()))
	return 1 + int(binary.BigEndian.Uint16(sum[:]))%groups
}

// TagAddresses is for a room that was stored with whole addresses, as under schema 8.
func (k *Kept) TagAddresses() {
	k.Address = AddressTag(k.Address)
	for i := range k.Barred {
		k.Barred[i].Address = AddressTag(k.Barred[i].Address)
	}
}
