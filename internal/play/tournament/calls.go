package tournament

import (
	"context"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

const callTime = 3 * time.Second

// A topic is one thing that a director asks of another node's.
type topic[Q, A any] string

// These go to the home.
const (
	createTopic = topic[request, struct{}]("tournament-create")
	orderTopic  = topic[request, string]("tournament-order")
	enterTopic  = topic[request, cupCopy]("tournament-enter")
	copyTopic   = topic[request, cupCopy]("tournament-copy")
	showTopic   = topic[request, *protocol.Tournament]("tournament-show")
	listTopic   = topic[request, []*protocol.Tournament]("tournament-list")
	newsTopic   = topic[[]edition, []cupCopy]("tournament-news")
)

// These go to an edge.
const (
	rankTopic = topic[summons, rank]("tournament-rank")
	seatTopic = topic[summons, struct{}]("tournament-seat")
)

type request struct {
	By    Actor
	Name  string                    `json:",omitempty"`
	Plan  bracket.Plan              `json:",omitzero"`
	Order *protocol.OrderTournament `json:",omitempty"`
}

func (t topic[Q, A]) serve(d *Director, handle func(context.Context, Q) (A, error)) error {
	return cluster.Serve(d.Cluster, cluster.Endpoint[Q, A](t), handle)
}

// ask must not be called under the director's lock, since the answer may need it.
func (t topic[Q, A]) ask(ctx context.Context, d *Director, node string, q Q) (A, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	answer, err := cluster.Call(ctx, d.Cluster, node, cluster.Endpoint[Q, A](t), q)
	if err != nil && refusal.Code(err) == "" {
		err = refusal.New("unavailable", "Tournaments are out of reach just now. Nobody forfeits meanwhile: try again in a moment.")
	}
	return answer, err
}

// copies reports whether the tournaments are another node's, of which this director has copies.
func (d *Director) copies() bool { return d.Cluster != nil && !d.Cluster.Self.Home }

func (d *Director) serve() error {
	if d.Cluster == nil {
		return nil
	}
	err := errors.Join(rankTopic.serve(d, d.rankHere), seatTopic.serve(d, d.seatHere))
	if d.copies() {
		return err
	}
	return errors.Join(err,
		createTopic.serve(d, func(ctx context.Context, r request) (struct{}, error) { return struct{}{}, d.Create(ctx, r.By, r.Plan) }),
		orderTopic.serve(d, func(ctx context.Context, r request) (string, error) { return d.Order(ctx, r.By, r.Order) }),
		showTopic.serve(d, func(ctx context.Context, r request) (*protocol.Tournament, error) { return d.Show(ctx, r.Name) }),
		listTopic.serve(d, func(ctx context.Context, r request) ([]*protocol.Tournament, error) { return d.List(ctx, r.By) }),
		enterTopic.serve(d, d.copyAfter(d.addEntrant)),
		copyTopic.serve(d, d.copyAfter(d.findFor)),
		newsTopic.serve(d, d.news))
}

// A lookup finds a cup on the node that runs it, under the director's lock.
type lookup func(context.Context, request) (*cup, error)

func (d *Director) findFor(ctx context.Context, r request) (*cup, error) { return d.find(ctx, r.Name) }

func (d *Director) copyAfter(find lookup) func(context.Context, request) (cupCopy, error) {
	return func(ctx context.Context, r request) (cupCopy, error) {
		d.mu.Lock()
		defer d.mu.Unlock()
		c, err := find(ctx, r)
		if err != nil {
			return cupCopy{}, err
		}
		return c.copyFor(edition{}), nil
	}
}

// withCup calls do under the director's lock, with the cup that a lookup finds, or with
// the home's answer to the same.
func (d *Director) withCup(ctx context.Context, find lookup, same topic[request, cupCopy], r request, do func(*cup) error) error {
	if d.copies() {
		copied, err := same.ask(ctx, d, cluster.Home, r)
		find = func(context.Context, request) (*cup, error) {
			if err != nil {
				return nil, err
			}
			return d.install(copied), nil
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	c, err := find(ctx, r)
	if err != nil {
		return err
	}
	return do(c)
}
