package moderation

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/store"
)

// readingEvery keeps a screen or a script that asks again and again from filling the log.
const readingEvery = time.Hour

type reading struct{ admin, action, target string }

// Record ends every action, and returns the outcome once all edges have heard of it and its line is on the disk.
// About is whom the target and the outcome name, if anyone.
func (a Admin) Record(action, target, outcome string, about ...int64) string {
	a.m.config.Peers.AwaitObeyed()
	a.log(action, target, outcome, about...)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	_ = a.m.config.Store.Saved(ctx) // the action is done either way, and the store logs its own trouble
	return outcome
}

func (a Admin) log(action, target, outcome string, about ...int64) {
	a.m.config.Store.LogAdmin(store.AdminLine{Admin: a.who, By: a.account, Action: action, Target: target, Detail: outcome, About: about})
	a.m.config.Log.Info("admin action", "admin", a.who, "action", action, "target", target, "outcome", outcome)
}

// RecordReading logs a command that changed nothing, unless this admin has lately given the same. The target must name nobody.
func (a Admin) RecordReading(action, target string) {
	m, key := a.m, reading{a.who, action, target}
	m.mu.Lock()
	maps.DeleteFunc(m.readings, func(_ reading, at time.Time) bool { return time.Since(at) >= readingEvery })
	_, repeated := m.readings[key]
	if !repeated {
		m.readings[key] = time.Now()
	}
	m.mu.Unlock()
	if !repeated {
		a.log(action, target, "")
	}
}

// RecordOrder logs an order that a room has carried out. It does not wait, since the admin may be playing.
func (a Admin) RecordOrder(in string, order spec.Order) {
	words := order.Words
	if order.Target.Name != "" {
		words = []string{order.Target.Name}
	} else if order.Verb != spec.Set {
		words = nil // the room has not read them
	}
	command := strings.Join(append([]string{"/" + string(order.Verb)}, words...), " ")
	a.log("room "+string(order.Verb), in, fmt.Sprintf("Ordered %s in room %s.", command, in), order.Target.ID)
}

// Log returns the latest lines of the admins' log, the newest first. Without all, it leaves out the commands that only list things.
func (a Admin) Log(ctx context.Context, all bool) ([]store.LoggedAction, error) {
	_ = a.m.config.Store.Saved(ctx) // what is stored is worth showing either way
	lines, err := a.m.config.Store.AdminLog(ctx, all)
	return lines, store.Refusal(a.m.config.Log, err)
}
