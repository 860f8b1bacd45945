package request

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The chat's rows are raw, since a name may have a quote in it.
var challengeRows = []*Row{
	{
		Name: "challenge", On: Chat, Raw: true, Args: list("NAME [GAME] [OPTION...]"), Summary: "offer a player a game for two",
		Cost: limits.Requests.Cost(1), command: challenge,
	},
	{Name: "invite", On: Chat, Raw: true, Args: list("NAME"), Summary: "ask a player to your room", Cost: limits.Requests.Cost(1), command: invite},
	{Name: "accept", On: Chat, Raw: true, Args: list("[NAME]"), Summary: "take up a challenge or an invitation", command: accept},
	{Name: "decline", On: Chat, Raw: true, Args: list("[NAME]"), Summary: "turn it down", command: decline},
}

var acceptScreen = &Row{
	Name: "accept", On: SSH, Args: list("[NAME]"), Summary: "take up a challenge or an invitation", Cost: screenCost,
	screen: func(c *Call) (Screen, error) { return Screen{Say: "/accept " + c.arg(0)}, nil },
}

// addressee returns whom the first word names, if the caller may send them an offer of a kind.
// The word may be a guest's ID, as [notices.AskToPlay] gives it.
func (c *Call) addressee(kind notices.Kind) (person room.Person, err error) {
	people, name := c.arcade.People, c.arg(0)
	if name == "" {
		return person, misuse("Say /%s NAME.", c.row.Name)
	}
	if err := c.maySend(kind); err != nil {
		return person, err
	}
	person, found := people.Online(name)
	if id, bad := strconv.ParseInt(name, 10, 64); bad == nil && id < 0 {
		person, found = room.Person{ID: id}, true
	}
	if !found {
		person, _, err = people.FindShown(c.ctx, name)
	}
	if err == nil && (person.ID == c.visit.Person().ID || person.ID == c.visit.ID) {
		err = refusal.New("bad_command", "That is you.")
	}
	return person, err
}

// sendOffer gives the same answer whether or not the addressee ignores the caller, has notices off or only appears offline.
func (c *Call) sendOffer(n notices.Notice, to room.Person) error {
	if err := c.arcade.Notices.Send(c.visit.Presence, c.payer, n); err != nil {
		return err
	}
	text := fmt.Sprintf("Your %s to %s stands for five minutes.", n.Kind, to.Name)
	if to.Name == "" {
		text = fmt.Sprintf("Your %s stands for five minutes.", n.Kind)
	} else if !to.Guest() && !c.arcade.People.AppearsOnline(to.ID) {
		text = fmt.Sprintf("%s is not online. Your %s stands for five minutes, in case they come.", to.Name, n.Kind)
	}
	c.confirm(OfferedCode, text)
	return nil
}

func challenge(c *Call) (answer, error) {
	to, err := c.addressee(notices.Challenge)
	if err != nil {
		return answer{}, err
	}
	if info, seated := c.seat(); seated && info.Tournament != "" {
		return answer{}, refusal.New("bad_command", "Not sent: you have a match to play in %s.", info.Tournament)
	}
	wanted, terms, err := c.challengeOptions(c.args[1:])
	if err != nil {
		return answer{}, err
	}
	// Two who challenge each other to the same game have agreed.
	if theirs, stands := c.arcade.Notices.OfferTo(c.visit.Presence, to.Name); stands && theirs.From.ID == to.ID &&
		theirs.Kind == notices.Challenge && theirs.Offer.Venue.Options == wanted {
		return answer{}, c.takeUp(theirs)
	}
	v, from := c.visit, c.visit.Person()
	venue := room.Request{Room: room.ChallengePrefix + strings.ToLower(namegen.Code(10)), Options: wanted, IfNew: true}
	text := fmt.Sprintf("%s challenges you to %s.", from.Name, terms)
	return answer{}, c.sendOffer(notices.NewOffer(notices.Challenge, from, to.ID, text, venue, func() {
		if notices.IsBusy(v.Presence) || v.Join(venue) != nil {
			c.arcade.Notices.Post(notices.Notice{To: notices.AudienceOf(to.ID), Text: from.Name + " cannot come just now, and will be told that you are waiting."})
		}
	}), to)
}

// challengeOptions reads a game, which is by default the caller's, and then options as /set or a flag has them.
// It also returns them in words.
func (c *Call) challengeOptions(words []string) (wanted spec.Options, terms string, err error) {
	games := c.arcade.Hub.Games()
	game := &games[0]
	if info, inRoom := c.visit.Room(); inRoom {
		game = info.Game
	}
	if len(words)%2 == 1 {
		if game, err = options.Game(games, strings.ToLower(words[0])); err != nil {
			return wanted, "", misuse("%v Say, for example, /challenge NAME %s --time 90s.", err, games[0].Name)
		}
		words = words[1:]
	}
	wanted = spec.Options{}.ForChallenge(game)
	if len(words) > 0 {
		words = slices.Clone(words)
		for i := 0; i < len(words); i += 2 {
			words[i] = strings.TrimPrefix(words[i], "--")
		}
		if wanted, err = options.Set(wanted, words, games); err != nil {
			return wanted, "", err
		}
	}
	_, game = options.Form(wanted, games)
	mode := wanted.ModeOf(game)
	if wanted.Seats < 2 || game.Seats < 2 || mode.Seats == 1 {
		return wanted, "", refusal.New("bad_option", "Not sent: a challenge needs a game with two seats.")
	}
	terms = game.Name
	if mode.Name != game.Modes[0].Name {
		terms += " " + mode.Name
	}
	standard := options.Changed(spec.Options{Mode: mode.Name}.ForChallenge(game), game)
	for _, s := range options.Changed(wanted, game) {
		if !slices.Contains(standard, s) {
			terms += ", " + s.Name + " " + s.Value
		}
	}
	return wanted, terms, c.arcade.Hub.Check(room.Request{Options: wanted})
}

func invite(c *Call) (answer, error) {
	to, err := c.addressee(notices.Invitation)
	if err != nil {
		return answer{}, err
	}
	info, err := c.placeToWait("")
	if err != nil {
		return answer{}, err
	}
	if info.Options.Seats == 1 || room.IsChallengeName(info.Name) {
		return answer{}, refusal.New("bad_command", "Not sent: this room has no seat for them. Try /challenge.")
	}
	if err := c.letPastLock(to); err != nil {
		return answer{}, err
	}
	from := c.visit.Person()
	venue := room.Request{Room: info.Name, Options: spec.Options{Game: info.Game.Name}, IfNew: true, Queue: true}
	text := fmt.Sprintf("%s invites you to play %s.", from.Name, info.Game.Name)
	return answer{}, c.sendOffer(notices.NewOffer(notices.Invitation, from, to.ID, text, venue, nil), to)
}

// letPastLock admits someone to the caller's room, if that is locked. The room refuses a caller who is not in charge.
func (c *Call) letPastLock(person room.Person) error {
	if !c.visit.InLockedRoom() {
		return nil
	}
	return c.visit.WithContext(c.ctx).Order(spec.Order{Verb: spec.Admit, Target: person.Someone(), Admin: c.isAdmin()})
}

func (c *Call) offerToAnswer() (notices.Notice, error) {
	offer, stands := c.arcade.Notices.OfferTo(c.visit.Presence, c.arg(0))
	switch {
	case stands:
		return offer, nil
	case c.arg(0) == "":
		return offer, refusal.New("not_found", "You have no challenge or invitation to answer.")
	}
	return offer, refusal.New("not_found", "You have no challenge or invitation from %.32s. One ends after five minutes, or when they leave or begin another.", c.arg(0))
}

func accept(c *Call) (answer, error) {
	offer, err := c.offerToAnswer()
	if err != nil {
		return answer{}, err
	}
	return answer{}, c.takeUp(offer)
}

func (c *Call) takeUp(offer notices.Notice) error {
	if notices.IsBusy(c.visit.Presence) {
		return refusal.New("bad_command", "Accepting would forfeit the round that you are in. Finish it or leave it first.")
	}
	if err := EnterRoom.do(c, offer.Offer.Venue); err != nil {
		return err
	}
	c.arcade.Notices.Answer(c.visit.Presence, offer, notices.Accepted)
	return nil
}

func decline(c *Call) (answer, error) {
	offer, err := c.offerToAnswer()
	if err == nil {
		c.arcade.Notices.Answer(c.visit.Presence, offer, notices.Declined)
		c.confirm(OfferedCode, fmt.Sprintf("You have declined %s's %s.", offer.From.Name, offer.Kind))
	}
	return answer{}, err
}
