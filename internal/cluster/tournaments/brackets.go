package tournaments

import (
	"context"
	"errors"
	"reflect"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// lists are one node's copies of the two.
type lists struct {
	followed *replica.Map[string, bool]
	brackets *replica.Map[wire.BracketKey, wire.BracketPart]
}

func openLists(life context.Context, node *cluster.Node) (lists, error) {
	followed, followedErr := replica.Open(life, node, wire.FollowedTournaments, replica.Options[string, bool]{})
	brackets, bracketsErr := replica.Open(life, node, wire.Brackets, replica.Options[wire.BracketKey, wire.BracketPart]{})
	return lists{followed, brackets}, errors.Join(followedErr, bracketsErr)
}

// split returns a tournament's parts, by [wire.BracketKey.Match]. A match that is as in the former parts keeps its stamp.
func split(live tournament.Live, former []wire.BracketPart) []wire.BracketPart {
	parts := make([]wire.BracketPart, 1+len(live.Matches))
	for i, match := range live.Matches {
		part := &parts[1+i]
		*part = wire.BracketPart{Match: &match, Stamp: live.Stamp}
		if 1+i < len(former) && reflect.DeepEqual(former[1+i].Match, part.Match) {
			*part = former[1+i]
		}
		parts[0].Stamp += part.Stamp
	}
	rest := *live.Tournament
	rest.Matches, live.Tournament = nil, &rest
	parts[0].Rest = &live
	return parts
}

// join returns a tournament that is later than a stamp, unless some of its parts have yet to come.
func join(parts map[wire.BracketKey]wire.BracketPart, name string, after int64) (tournament.Live, bool) {
	first := parts[wire.BracketKey{Tournament: name}]
	if first.Rest == nil || first.Rest.Stamp <= after {
		return tournament.Live{}, false
	}
	live, sum := *first.Rest, int64(0)
	live.Tournament = new(*live.Tournament)
	for number := 1; ; number++ {
		part := parts[wire.BracketKey{Tournament: name, Match: number}]
		if part.Match == nil {
			return live, sum == first.Stamp
		}
		live.Matches, sum = append(live.Matches, *part.Match), sum+part.Stamp
	}
}
