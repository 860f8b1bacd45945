package snapshot

import (
	"maps"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// A Sealer encrypts values with a key that is in no file.
type Sealer interface {
	Seal(value any) []byte
	// Open reports false if the key is gone.
	Open(sealed []byte, into any) bool
}

// Personal is what an entry or a report leaves out, since deleting an account could not reach it there.
type Personal struct {
	Names    spec.Names   `json:"names,omitempty"`
	Knocking []string     `json:"knocking,omitempty"`
	History  room.History `json:"history,omitempty"`
}

// anonymous returns a copy with nothing personal, or with that sealed. The sealer may be nil.
func (e *Entry) anonymous(sealer Sealer) *Entry {
	personal := Personal{Names: spec.Names{}}
	e = e.withNames(personal.Names.Hide)
	if s := e.State; s != nil {
		personal.Knocking, personal.History, s.Knocking, s.History = s.Knocking, s.History, nil, nil
	}
	if sealer != nil && len(personal.Names)+len(personal.Knocking)+len(personal.History) > 0 {
		e.Sealed = sealer.Seal(personal)
	}
	return e
}

// unsealed is the reverse of anonymous, if the sealer still has the key.
func (e *Entry) unsealed(sealer Sealer) *Entry {
	var personal Personal
	if sealer == nil || !sealer.Open(e.Sealed, &personal) {
		return e
	}
	e = e.withNames(personal.Names.Show)
	if s := e.State; s != nil {
		s.Knocking, s.History = personal.Knocking, personal.History
	}
	return e
}

// Anonymous returns a copy that has no account's name, and can be stored like the original.
func (r Report) Anonymous() Report { return r.withNames(spec.Anonymous) }

// Seal is Anonymous with the names sealed beside it.
func (r Report) Seal(sealer Sealer) Report {
	personal := Personal{Names: spec.Names{}}
	r = r.withNames(personal.Names.Hide)
	if len(personal.Names) > 0 {
		r.Sealed = sealer.Seal(personal)
	}
	return r
}

// Unseal is the reverse of Seal, if the sealer still has the key.
func (r Report) Unseal(sealer Sealer) Report {
	var personal Personal
	sealer.Open(r.Sealed, &personal)
	r.Sealed = nil
	return r.withNames(personal.Names.Show)
}

// Rename calls everyone in the log as name says. It is for [spec.FillNames].
func (log *Log) Rename(name spec.Namer) {
	log.Reports = each(log.Reports, name, Report.withNames)
	if r := log.Room; r != nil {
		r.State, r.CutShort, r.Unreported = r.State.withNames(name), r.CutShort.WithNames(name), each(r.Unreported, name, room.Kill.WithNames)
	}
}

func (e *Entry) withNames(name spec.Namer) *Entry {
	named := *e
	named.Reports, named.NewUnreported = each(e.Reports, name, Report.withNames), each(e.NewUnreported, name, room.Kill.WithNames)
	// The state is last, since its names are the newest.
	named.CutShort = e.CutShort.WithNames(name)
	named.State = e.State.withNames(name)
	return &named
}

func (r Report) withNames(name spec.Namer) Report {
	if r.Kill != nil {
		r.Kill = new(r.Kill.WithNames(name))
	}
	if r.Result != nil {
		r.Result = new(*r.Result)
		r.Result.Round = r.Result.Round.WithNames(name)
	}
	return r
}

func (s *State) withNames(name spec.Namer) *State {
	if s == nil {
		return nil
	}
	named := *s
	if s.Round != nil {
		named.Round = new(*s.Round)
		named.Round.Result = s.Round.Result.WithNames(name)
	}
	named.Kept, named.Entrants = s.Kept.WithNames(name), maps.Clone(s.Entrants)
	for id, party := range s.Entrants {
		party.Name = name(party.ID, party.Name)
		named.Entrants[id] = party
	}
	named.Players, named.Watchers = each(s.Players, name, Player.withName), each(s.Watchers, name, Member.withName)
	return &named
}

func (p Player) withName(name spec.Namer) Player {
	p.Person.Name = name(p.Person.ID, p.Person.Name)
	if p.Member != nil {
		p.Member = new(p.Member.withName(name))
	}
	return p
}

func (m Member) withName(name spec.Namer) Member {
	m.Person.Name = name(m.Person.ID, m.Person.Name)
	return m
}

func each[T any](values []T, name spec.Namer, rename func(T, spec.Namer) T) []T {
	values = slices.Clone(values)
	for i := range values {
		values[i] = rename(values[i], name)
	}
	return values
}

// tagAddresses is for a state that was stored with whole addresses, as under schema 8.
func (s *State) tagAddresses() {
	if s.Kept != nil {
		s.Kept.TagAddresses()
	}
	for i := range s.Players {
		p := &s.Players[i]
		p.Address = spec.AddressTag(p.Address)
		if p.Member != nil {
			p.Member.Origin.Address = spec.AddressTag(p.Member.Origin.Address)
		}
	}
	for i := range s.Watchers {
		origin := &s.Watchers[i].Origin
		origin.Address = spec.AddressTag(origin.Address)
	}
}
