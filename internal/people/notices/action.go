package notices

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// An Action is what a notice's key or button does. Its zero value is nothing.
type Action struct {
	// Label is a verb in small letters, such as "join".
	Label string `json:"label,omitempty"`
	// Command is a line for the chat, such as "/accept ada". A client runs it in place of what follows.
	Command string `json:"command,omitempty"`
	// Tournament is one whose page it opens. Its command also enters it.
	Tournament string `json:"tournament,omitempty"`
	// Game is one to play: in Room, or else in a quick match with the Options, such as a mode and a map.
	Game    string           `json:"game,omitempty"`
	Room    string           `json:"room,omitempty"`
	Options sim.OptionValues `json:"options,omitempty"`
}

// GhostOption is the option of an [Action] that says whose run to race.
const GhostOption = "ghost"

// Link returns where the action leads, as what follows the page's address. It may be empty.
func (a Action) Link() string {
	if a.Tournament != "" {
		return "?bracket=" + a.Tournament
	}
	query := url.Values{}
	for name, value := range a.Options.With("game", a.Game).With("room", a.Room).All() {
		if value != "" {
			query.Set(name, value)
		}
	}
	if len(query) == 0 {
		return ""
	}
	return "?" + query.Encode()
}

// Words returns where the action leads, as what follows `ssh -t HOST`. They are quoted for a shell.
func (a Action) Words() []string {
	switch {
	case a.Tournament != "":
		return []string{"tournament", "play", a.Tournament}
	case a.Game == "" && strings.HasPrefix(a.Command, acceptCommand):
		return []string{"accept", shellWord(strings.TrimPrefix(a.Command, acceptCommand))}
	}
	words := strings.Fields(a.Game + " " + a.Room)
	for name, value := range a.Options.All() {
		words = append(words, "--"+name, value)
	}
	return words
}

var (
	plainWord = regexp.MustCompile(`^[\pL\pN_.-]+$`)
	// A backslash goes outside the quotes too, since fish reads it within them.
	outsideQuotes = strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`)
)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + outsideQuotes.Replace(word) + "'"
}

// Request returns the room that an action with a Game leads to.
func (a Action) Request(games []sim.Game) (room.Request, error) {
	var settings []options.Setting
	for name, value := range a.Options.All() {
		if name != GhostOption {
			settings = append(settings, options.Setting{Name: name, Value: value})
		}
	}
	asked, err := options.Ask(spec.Options{Game: a.Game}, settings, games)
	return room.Request{Room: a.Room, Options: asked, Ghost: a.Options.Get(GhostOption), Queue: true, IfNew: a.Room != ""}, err
}

// IsOpen reports whether a room may be named in a notice, as one where a stranger can play.
func IsOpen(info room.Info) bool {
	return info.Listed && !info.Ladder && info.Tournament == "" && info.Mode.Seats != 1 && info.Options.Seats != 1
}

// Join leads to an open room.
func Join(info room.Info) Action { return Action{Label: "join", Game: info.Game.Name, Room: info.Name} }

// AskToPlay challenges a person. For someone who has a seat in an open room, it invites them there instead.
func AskToPlay(person room.Person) Action {
	name := person.Name
	if person.Guest() { // whose name may be about to change. No name starts with a hyphen.
		name = strconv.FormatInt(person.ID, 10)
	}
	return Action{Label: "challenge", Command: challengeCommand + name}
}

const challengeCommand, inviteCommand, acceptCommand = "/challenge ", "/invite ", "/accept "

// fromOpenRoom returns the action for someone who has a seat in an open room.
func (a Action) fromOpenRoom() Action {
	if name, asks := strings.CutPrefix(a.Command, challengeCommand); asks && a.Game == "" {
		return Action{Label: "invite", Command: inviteCommand + name}
	}
	return a
}
