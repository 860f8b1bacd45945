package request

// Pause says whether the visit has the help or the menu open. Each change is written to its room's log.
var Pause = define(Row{Span: "Pause", Cost: orderCost, Also: "opening or closing a match's help or menu in a terminal"},
	does(func(c *Call, wanted bool) error { return c.visit.WithContext(c.ctx).Pause(wanted) }))
