package moderation

import (
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
)

// List makes a permanent room, or gives one other options.
func (a Admin) List(request room.Request) (string, error) {
	options, err := a.m.config.Hub.AddPermanent(request)
	if err != nil {
		return "", err
	}
	name := strings.ToLower(request.Room)
	return a.Record("list", name, fmt.Sprintf("Room %s stays in the lobby: %v.", name, options)), nil
}

// Unlist makes a permanent room an ordinary named one.
func (a Admin) Unlist(name string) (string, error) {
	name = strings.ToLower(name)
	if err := a.m.config.Hub.RemovePermanent(name); err != nil {
		return "", err
	}
	return a.Record("unlist", name, "Room "+name+" is no longer listed."), nil
}
