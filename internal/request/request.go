package request

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
)

// A Request is a row with a typed handler, which a terminal's pages can call.
type Request[In, Out any] struct {
	*Row
	handle func(*Call, In) (Out, error)
}

// None is the argument of a request that takes nothing, or the answer of one that returns nothing.
type None struct{}

// define gives a row its typed handler. If the row has an Action, In is that action's message.
// The answer is Out, if that is a message or has one.
func define[In, Out any](row Row, handle func(*Call, In) (Out, error)) *Request[In, Out] {
	return defineVia(row, func(m proto.Message) In { return m.(In) }, handle)
}

// defineVia is define for a handler whose argument has to be read from the message.
func defineVia[M proto.Message, In, Out any](row Row, read func(M) In, handle func(*Call, In) (Out, error)) *Request[In, Out] {
	return defineChecked(row, func(_ *Call, m M) (In, error) { return read(m), nil }, handle)
}

// defineChecked is defineVia for a message that may be refused as it is read.
func defineChecked[M proto.Message, In, Out any](row Row, read func(*Call, M) (In, error), handle func(*Call, In) (Out, error)) *Request[In, Out] {
	r := &Request[In, Out]{&row, handle}
	if row.Action.New != nil {
		row.serve = func(c *Call, m proto.Message) (any, error) {
			in, err := read(c, m.(M))
			if err != nil {
				return nil, err
			}
			return r.call(c, in)
		}
	}
	return r
}

// does adapts a handler that returns only an error.
func does[In any](handle func(*Call, In) error) func(*Call, In) (None, error) {
	return func(c *Call, in In) (None, error) { return None{}, handle(c, in) }
}

// Ask makes the request for a visit, at its cost. It may wait about a second for the database.
func (r *Request[In, Out]) Ask(ctx context.Context, v *arcade.Visit, in In) (Out, error) {
	c := &Call{ctx: ctx}
	c.from(v)
	return r.call(c, in)
}

// Do is Ask for a caller that wants only the error.
func (r *Request[In, Out]) Do(ctx context.Context, v *arcade.Visit, in In) error {
	_, err := r.Ask(ctx, v, in)
	return err
}

func (r *Request[In, Out]) call(c *Call, in In) (out Out, err error) {
	err = c.traced(r.Row, func() (err error) {
		out, err = r.payAndHandle(c, in)
		return err
	})
	return out, err
}

func (r *Request[In, Out]) payAndHandle(c *Call, in In) (out Out, err error) {
	if !r.SelfPaid {
		err = c.pay(r.Cost)
	}
	if err == nil {
		err = c.authorise(r.Row)
	}
	if err != nil {
		return out, err
	}
	return r.handle(c, in)
}

// do is for a handler that passes its call on to another row.
func (r *Request[In, Out]) do(c *Call, in In) error {
	_, err := r.call(c, in)
	return err
}
