package request

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A Row is one request.
type Row struct {
	// Action is the message that asks for it, if there is one. See [define].
	Action protocol.Action

	// Name is its command, if it has one, and On says where that can be typed.
	Name    string
	Aliases []string
	On      Surface
	Summary string
	// Args names the words that follow: NEEDED, [OPTIONAL], or TEXT... for all the rest.
	Args []string
	// Options take a value, and Switches do not. A command that prints over SSH also has --json.
	Options, Switches []string
	// RoomOptions says which of a room's options it takes as well. [commands] puts them in flags.
	RoomOptions func(...sim.Game) []options.Option
	flags       []options.Option
	// Raw commands get their words as they were typed, unchecked, and read any quotes or options themselves.
	Raw bool

	Who Role
	// Acts says that an admin's command writes its own line in the admins' log. Any other is logged by its name.
	Acts bool
	// BeforeSignIn lets a connection send the message before it has a visit.
	BeforeSignIn bool
	// InRoom requests go to the visit's room, which decides who may make them. Who then only keeps one out of the help.
	InRoom bool

	// Cost is paid before the handler runs. Only a chat command, whose line is paid for, may have none.
	Cost limits.Cost
	// SelfPaid leaves the cost to the typed handler, since it depends on what is asked.
	SelfPaid bool
	// Large commands also pay for the size of their answer, and are answered one at a time.
	Large bool
	// Also tells the manual's readers what else has this cost.
	Also string

	// Span names a row's span, if it has neither an action nor a name. An Untraced row, which a timer asks for, makes none.
	Span     string
	Untraced bool

	// A command has one of these: it prints an answer, or it opens a screen.
	command func(*Call) (answer, error)
	screen  func(*Call) (Screen, error)
	// serve is the typed handler, for the row's message.
	serve func(*Call, proto.Message) (any, error)
}

// A Surface is a set of places where commands are typed.
type Surface int

// The surfaces.
const (
	// SSH is the line after `ssh HOST`.
	SSH Surface = 1 << iota
	// Chat is a line of chat that starts with a slash.
	Chat
)

// A Role says who may ask.
type Role int

// The roles.
const (
	Anyone Role = iota
	Account
	Admin
)

var (
	// table is in the order of the help.
	table    []*Row
	byAction = map[uint32]*Row{}
)

// Some handlers read the table, so it cannot be initialised where it is declared.
func init() {
	table = slices.Concat(
		connectionRows, chatRows, followRows, []*Row{callRow}, challengeRows, roomRows, lobbyRows, homeRows, screenRows, reportRows, onlineRows, replayRows,
		[]*Row{waitRow, acceptScreen}, accountRows, deviceRows, helpRows, []*Row{adminScreen}, tournamentRows, adminRows, moderationRows, sqlRows, adminPageRows,
	)
	for _, row := range table {
		if row.serve != nil {
			byAction[row.Action.Index] = row
		}
		if row.command != nil && row.On&SSH != 0 {
			row.Switches = append(slices.Clip(row.Switches), "json")
		}
	}
}

// commands returns the rows that can be typed on any of the surfaces, with one for each game after the menu.
func commands(games []sim.Game, on Surface) (rows []*Row) {
	for _, row := range table {
		if row.RoomOptions != nil {
			row = new(*row)
			row.flags = row.RoomOptions(games...)
		}
		if row.On&on != 0 {
			rows = append(rows, row)
		}
		if row == menu && on&SSH != 0 {
			for _, game := range games {
				rows = append(rows, gameRow(game))
			}
		}
	}
	return rows
}

// visible leaves out the admins' commands, unless it is for an admin.
func visible(rows []*Row, admin bool) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.Who == Admin && !admin })
}

func list(words string) []string { return strings.Fields(words) }

func (r *Row) takesText() bool {
	return len(r.Args) > 0 && strings.HasSuffix(r.Args[len(r.Args)-1], "...")
}

// synopsis is the command with its words, and usage adds its options.
func (r *Row) synopsis() string { return strings.Join(append([]string{r.Name}, r.Args...), " ") }

func (r *Row) usage() string {
	words := []string{r.synopsis()}
	for _, flag := range r.flags {
		words = append(words, "[--"+flag.Name+" "+flag.Placeholder()+"]")
	}
	for _, option := range r.Options {
		words = append(words, "[--"+option+" "+r.placeholder(option)+"]")
	}
	for _, option := range r.Switches {
		words = append(words, "[--"+option+"]")
	}
	return strings.Join(words, " ")
}
