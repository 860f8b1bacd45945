package request

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
)

const (
	maxOnlineNames = 100
	// maxListedRooms are the fullest. Standing rooms are listed besides.
	maxListedRooms = 100
	roomsPerLookUp = 64
)

var (
	// ListRooms returns the lobby as it is now.
	ListRooms = define(Row{Action: protocol.ActionListRooms, Cost: limits.LookUps.Cost(1)}, listRooms)
	// RefreshLobby is ListRooms for a screen that refreshes by itself. The lists may be a moment old.
	RefreshLobby = define(Row{Untraced: true, Cost: ListRooms.Cost, Also: "a refresh of the terminal's lobby"}, refreshLobby)
)

var lobbyRows = []*Row{ListRooms.Row, RefreshLobby.Row}

// A Lobby is the public rooms, and the people who are online and not ignored. The caller must not change it.
type Lobby struct {
	Rooms  []room.Info
	Online []room.Person
}

func (l Lobby) message() proto.Message {
	all := &protocol.RoomList{OnlineCount: uint32(len(l.Online)), ProposedRoom: arcade.ProposeRoom()}
	for _, info := range l.Rooms {
		all.Rooms = append(all.Rooms, convert.Room(info))
	}
	for _, person := range l.Online[:min(len(l.Online), maxOnlineNames)] {
		all.Online = append(all.Online, person.Label())
	}
	return all
}

func listRooms(c *Call, _ *protocol.ListRooms) (Lobby, error) {
	var rooms []room.Info
	for _, info := range c.arcade.Reports.PublicRooms() {
		if len(rooms) < maxListedRooms || info.Permanent {
			rooms = append(rooms, info)
		}
	}
	c.payer.Owe(limits.ListedRooms, len(rooms)/roomsPerLookUp)
	return c.lobbyOf(rooms, c.arcade.Reports.Online()), nil
}

func refreshLobby(c *Call, _ None) (Lobby, error) { return c.lobbyOf(c.arcade.RecentLobby()), nil }

func (c *Call) lobbyOf(rooms []room.Info, online []room.Person) Lobby {
	record := c.visit.Record()
	ignored := func(p room.Person) bool { return record.Ignores(p.ID) }
	if slices.ContainsFunc(online, ignored) {
		online = slices.DeleteFunc(slices.Clone(online), ignored)
	}
	return Lobby{rooms, online}
}
