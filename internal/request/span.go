package request

import "cmp"

// traced makes a span of one step of the call, which then has that span in its context.
func (c *Call) traced(row *Row, step func() error) error {
	if !c.arcade.Tracer.On() || row.Untraced {
		return step()
	}
	outer := c.ctx
	ctx, span := c.arcade.Tracer.Start(outer, row.spanName())
	c.ctx = ctx
	err := step()
	c.ctx = outer
	span.End(err)
	return err
}

func (r *Row) spanName() string { return cmp.Or(r.Action.Name, r.Name, r.Span) }

// Name is that of the call's command, as the table has it.
func (c *Call) Name() string { return c.row.Name }
