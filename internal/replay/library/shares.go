package library

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/store"
)

// When the space is full, an address that has more than one of this many shares loses its own replays first.
const shares = 8

// An address is stored only as the number of its group, which millions of others are in too.
const (
	// noGroup is in nobody's share, as is a file that was found in the folder.
	noGroup       = 0
	addressGroups = 1024
)

func groupsOf(addresses []netip.Prefix) (groups []int) {
	if len(addresses) == 0 {
		return []int{noGroup}
	}
	for _, address := range addresses {
		groups = append(groups, spec.AddressGroup(address, addressGroups))
	}
	return groups
}

// A usage is the bytes that some replays take, and the part of that which is tournaments'.
type usage struct{ total, tournaments int64 }

func (u usage) plus(s size, sign int64) usage {
	u.total += sign * s.bytes
	if s.tournament {
		u.tournaments += sign * s.bytes
	}
	return u
}

// sparesTournaments reports whether those go last. They may not push out all others.
func (u usage) sparesTournaments() bool { return u.tournaments <= u.total/2 }

type size struct {
	bytes      int64
	group      int32
	tournament bool
}

// sizes has what each replay in the database takes, with the sums for each address group and for all.
type sizes struct {
	usage
	each   map[string]size
	groups map[int]usage
}

func (s *sizes) has(id string) bool { return s.each[id].bytes != 0 }

func (s *sizes) add(row store.Replay) {
	s.remove(row.ID)
	s.each[row.ID] = size{row.Bytes, int32(row.AddressGroup), row.Tournament}
	s.sum(s.each[row.ID], 1)
}

func (s *sizes) remove(id string) {
	s.sum(s.each[id], -1)
	delete(s.each, id)
}

func (s *sizes) sum(one size, sign int64) {
	s.usage = s.plus(one, sign)
	if group := int(one.group); group != noGroup {
		s.groups[group] = s.groups[group].plus(one, sign)
	}
}

func (s *sizes) heaviest() (group int, most usage) {
	for each, used := range s.groups {
		if used.total > most.total {
			group, most = each, used
		}
	}
	return group, most
}

// lightest chooses whom a round counts against, so that nobody loses a replay through a rival.
func (s *sizes) lightest(groups []int) int {
	return slices.MinFunc(groups, func(a, b int) int { return cmp.Compare(s.groups[a].total, s.groups[b].total) })
}
