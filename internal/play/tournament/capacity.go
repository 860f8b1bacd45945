package tournament

import (
	"net/netip"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The limits on unfinished tournaments.
const (
	maxOrganised  = 3
	maxUnfinished = 200
	maxPerAddress = 20
	// maxPerAddressWhenBusy holds once half of the places are taken, so that a few addresses cannot take the rest.
	maxPerAddressWhenBusy = 2
)

// addressGroups is so few that a group has a million IPv4 addresses, and so tells nothing of one.
const addressGroups = 4096

// AddressGroup returns what is stored in place of an organiser's address, from 1.
func AddressGroup(addr netip.Addr) int {
	return spec.AddressGroup(limits.Network(addr), addressGroups)
}

func (d *Director) checkLimits(by Actor) error {
	var all, fromAddress int
	var own []string
	for _, t := range d.tournaments {
		if !t.Lasts() {
			continue
		}
		all++
		if t.Organiser.ID == by.ID {
			own = append(own, t.Name)
		}
		if by.AddressGroup != 0 && t.AddressGroup == by.AddressGroup {
			fromAddress++
		}
	}
	const code = "too_many_tournaments"
	switch {
	case by.Admin:
	case len(own) >= maxOrganised:
		return refusal.New(code, "You have the limit of %d unfinished tournaments: %s. Finish or cancel one.", maxOrganised, strings.Join(own, ", "))
	case all >= maxUnfinished:
		return refusal.New(code, "This server has its limit of %d unfinished tournaments.", maxUnfinished)
	case fromAddress >= maxPerAddress:
		return refusal.New(code, "Your address has its limit of %d unfinished tournaments. One of them must finish or be cancelled first.", maxPerAddress)
	case all >= maxUnfinished/2 && fromAddress >= maxPerAddressWhenBusy:
		return refusal.New(code, "While this server has so many unfinished tournaments, an address may have %d. One from yours must finish or be cancelled first.", maxPerAddressWhenBusy)
	}
	return nil
}
