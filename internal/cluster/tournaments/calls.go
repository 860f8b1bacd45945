package tournaments

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/singleflight"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

const callTime = 3 * time.Second

// call makes every error a refusal.
func call[Q, A any](ctx context.Context, node *cluster.Node, to string, endpoint cluster.Endpoint[Q, A], q Q) (A, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	answer, err := cluster.Call(ctx, node, to, endpoint, q)
	if err != nil && refusal.Code(err) == "" {
		err = refusal.New("unavailable", "Tournaments are out of reach just now. Nobody forfeits meanwhile: try again in a moment.")
	}
	return answer, err
}

// remoteDirector has the methods of the home's.
type remoteDirector struct {
	node *cluster.Node
	// fetched has the large leagues that were last asked for, by name.
	fetched  tournament.Cache[string, *bracket.Tournament]
	fetching singleflight.Group
}

func (r *remoteDirector) Create(ctx context.Context, by tournament.Actor, plan bracket.Plan) error {
	_, err := call(ctx, r.node, cluster.Home, wire.CreateTournament, wire.NewTournament{By: by, Plan: plan})
	return err
}

func (r *remoteDirector) Change(ctx context.Context, by tournament.Actor, plan bracket.Plan) error {
	_, err := call(ctx, r.node, cluster.Home, wire.ChangeTournament, wire.NewTournament{By: by, Plan: plan})
	return err
}

func (r *remoteDirector) Order(ctx context.Context, by tournament.Actor, order *protocol.OrderTournament) (string, error) {
	encoded, err := proto.Marshal(order)
	if err != nil {
		return "", refusal.New("bad_option", "An order's names must be UTF-8 text.")
	}
	return call(ctx, r.node, cluster.Home, wire.OrderTournament, wire.TournamentOrder{By: by, Order: encoded})
}

func (r *remoteDirector) AddEntrant(ctx context.Context, by tournament.Actor, name string) (tournament.Live, error) {
	head, err := call(ctx, r.node, cluster.Home, wire.EnterTournament, wire.TournamentEntry{By: by, Name: name})
	if err != nil {
		return tournament.Live{}, err
	}
	return r.complete(ctx, head)
}

func (r *remoteDirector) Lookup(ctx context.Context, name string) (tournament.Live, error) {
	head, err := call(ctx, r.node, cluster.Home, wire.LookupTournament, name)
	if err != nil {
		return tournament.Live{}, err
	}
	return r.complete(ctx, head)
}

func (r *remoteDirector) List(ctx context.Context, by tournament.Actor) (list []*protocol.Tournament, _ error) {
	all, err := call(ctx, r.node, cluster.Home, wire.ListTournaments, by)
	for _, encoded := range all {
		shown, err := decode(encoded)
		if err != nil {
			return nil, err
		}
		list = append(list, shown)
	}
	return list, err
}

func (r *remoteDirector) Events(ctx context.Context) ([]tournament.Event, error) {
	return call(ctx, r.node, cluster.Home, wire.ListEvents, wire.None{})
}

func decode(encoded wire.Protobuf) (*protocol.Tournament, error) {
	shown := new(protocol.Tournament)
	if err := proto.Unmarshal(encoded, shown); err != nil {
		return nil, refusal.New("unavailable", "The tournament cannot be read: %v.", err)
	}
	return shown, nil
}

func serveDirector(node *cluster.Node, d *tournament.Director) error {
	return errors.Join(
		cluster.Serve(node, wire.CreateTournament, func(ctx context.Context, q wire.NewTournament) (wire.None, error) {
			return wire.None{}, d.Create(ctx, q.By, q.Plan)
		}),
		cluster.Serve(node, wire.ChangeTournament, func(ctx context.Context, q wire.NewTournament) (wire.None, error) {
			return wire.None{}, d.Change(ctx, q.By, q.Plan)
		}),
		cluster.Serve(node, wire.OrderTournament, func(ctx context.Context, q wire.TournamentOrder) (string, error) {
			order := new(protocol.OrderTournament)
			if err := proto.Unmarshal(q.Order, order); err != nil {
				return "", err
			}
			return d.Order(ctx, q.By, order)
		}),
		cluster.Serve(node, wire.EnterTournament, func(ctx context.Context, q wire.TournamentEntry) (wire.TournamentHead, error) {
			return headOf(d.AddEntrant(ctx, q.By, q.Name))
		}),
		cluster.Serve(node, wire.LookupTournament, func(ctx context.Context, name string) (wire.TournamentHead, error) {
			return headOf(d.Lookup(ctx, name))
		}),
		cluster.Serve(node, wire.FetchTournament, d.Lookup),
		cluster.Serve(node, wire.ListEvents, func(ctx context.Context, _ wire.None) ([]tournament.Event, error) { return d.Events(ctx) }),
		cluster.Serve(node, wire.ListTournaments, func(ctx context.Context, by tournament.Actor) (all []wire.Protobuf, _ error) {
			list, err := d.List(ctx, by)
			for _, shown := range list {
				encoded, err := proto.Marshal(shown)
				if err != nil {
					return nil, err
				}
				all = append(all, encoded)
			}
			return all, err
		}))
}

func serveClient(node *cluster.Node, c *tournament.Client) error {
	return errors.Join(
		cluster.Serve(node, wire.RankForMatch, func(_ context.Context, q tournament.MatchCall) (tournament.Rank, error) {
			return c.Rank(q), nil
		}),
		cluster.Serve(node, wire.SeatInMatch, func(ctx context.Context, q wire.Seating) (wire.None, error) {
			live, err := c.Lookup(ctx, q.Name)
			if err == nil {
				err = c.Seat(live, q.Call)
			}
			return wire.None{}, err
		}))
}
