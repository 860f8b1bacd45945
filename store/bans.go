package store

import (
	"net/netip"
	"time"
)

// Ban keeps out an account or a range of addresses.
type Ban struct {
	Player  int64
	Address netip.Prefix
	Until   time.Time // zero is for good
	Reason  string
}

// LogAdmin records something that an admin did. The write is queued.
func (s *Store) LogAdmin(admin, action, target, detail string) {
	s.queue.exec(`INSERT INTO admin_log (time, admin, action, target, detail) VALUES (?, ?, ?, ?, ?)`,
		time.Now().Unix(), admin, action, target, detail)
}

// canonical gives each range one spelling, with IPv4 as IPv4.
func canonical(p netip.Prefix) netip.Prefix {
	if p = p.Masked(); p.Addr().Is4In6() {
		return netip.PrefixFrom(p.Addr().Unmap(), p.Bits()-96)
	}
	return p
}

// highest is the last address in p.
func highest(p netip.Prefix) []byte {
	address := p.Addr().AsSlice()
	for bit := p.Bits(); bit < 8*len(address); bit++ {
		address[bit/8] |= 0x80 >> (bit % 8)
	}
	return address
}
