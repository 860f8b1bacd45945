package request

import (
	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// chooseBots gives the order in the visit's room, and remembers the choice for later quick matches.
func chooseBots(c *Call, order spec.Order) error {
	level, err := spec.ParseBots(order.Words...)
	if err != nil {
		return err
	}
	if err := c.visit.WithContext(c.ctx).Order(order); err != nil {
		return err
	}
	return c.arcade.People.SaveSetting(c.visit.Presence, arcade.BotsSetting, string(level))
}
